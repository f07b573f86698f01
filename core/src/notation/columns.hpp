#pragma once

#include <cstddef>
#include <expected>
#include <optional>
#include <string_view>

#include "tilepath/fault.hpp"

namespace tilepath {

/// Columns side by side whose names differ only in a number at their end, as in "t0,t1,t2".
struct Series {
  std::size_t first = 0;
  std::size_t width = 0;
  bool is_ascending = true;
};

/// What a table's header says.
struct Columns {
  char delimiter = ',';
  std::size_t count = 0;
  std::optional<std::size_t> id;  ///< Also a first column with no name, as pandas writes.
  std::optional<std::size_t> board;
  std::size_t board_width = 1;  ///< More where each tile has a column.
  std::optional<std::size_t> goal;
  std::optional<std::size_t> moves;
  std::optional<std::size_t> tiles;
  std::size_t named = 0;  ///< The columns up to the last one with a name.
  bool names_id = false;
  bool is_unlike_prose = false;  ///< As in "name,start": no name is empty or follows a space.

  Series series;  ///< The longest.

  /// Whether it is surely a header, and not a title.
  bool is_certain() const { return board || names_id || series.width >= 4; }

  /// Whether the line has a field for each column.
  bool match(std::string_view line) const;

  /// "#7,123405786" has an id, and is no comment.
  bool is_row_with_hash(std::string_view line) const;
};

Columns read_header(std::string_view line);

/// The columns with `board` settled by the first row, or nothing if the header was just a title.
std::expected<std::optional<Columns>, Fault> find_board_column(Columns columns,
                                                               std::string_view row,
                                                               std::optional<Shape> shape);

/// Whether a text has digits enough for a board, right or wrong.
bool holds_many_tiles(std::string_view text);

}  // namespace tilepath
