#include "columns.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "characters.hpp"
#include "fields.hpp"
#include "line.hpp"
#include "lookahead.hpp"
#include "shapes.hpp"
#include "single.hpp"

namespace tilepath {
namespace {

constexpr std::array<std::pair<std::string_view, std::optional<std::size_t> Columns::*>, 5> names{
    {{"id", &Columns::id},
     {"board", &Columns::board},
     {"goal", &Columns::goal},
     {"moves", &Columns::moves},
     {"tiles", &Columns::tiles}}};

/// In lower case, without spaces of any kind, quotes or Markdown's emphasis.
std::string name_of(Field field) {
  std::string name;
  for (std::string_view text = field.written(); !text.empty();) {
    const auto [symbol, size] = first_character(text);
    if (!std::string_view(" \t\n\"'*`").contains(symbol)) name += lower(symbol);
    text.remove_prefix(size);
  }
  return name;
}

Series longest_series(std::span<const std::string> header) {
  const auto stem = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  Series longest;
  Series current;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::string& name = header[column];
    if (stem(name) == name) {
      current = {};
    } else if (current.width == 0 || stem(name) != stem(header[column - 1])) {
      current = {.first = column, .width = 1};
    } else {
      const std::string& before = header[column - 1];
      if (std::pair(name.size(), name) < std::pair(before.size(), before))
        current.is_ascending = false;
      ++current.width;
    }
    if (current.width > longest.width) longest = current;
  }
  return longest;
}

Columns read_header_with(std::string_view line, char delimiter) {
  std::vector<Field> fields;
  split_fields(line, delimiter, fields);
  std::vector<std::string> header(fields.size());
  std::ranges::transform(fields, header.begin(), name_of);

  Columns columns{.delimiter = delimiter, .count = header.size(), .series = longest_series(header)};
  for (const auto& [name, place] : names) {
    const auto found = std::ranges::find(header, name);
    if (found != header.end()) columns.*place = found - header.begin();
  }
  columns.names_id = columns.id.has_value();
  if (!columns.id && delimiter != '|' && header.front().empty()) columns.id = 0;
  columns.is_unlike_prose = std::ranges::none_of(fields, [](Field field) {
    return field.written().empty() || field.written().starts_with(' ');
  });
  while (!header.empty() && header.back().empty()) header.pop_back();
  columns.named = header.size();
  return columns;
}

bool is_known(const Columns& columns, std::size_t column) {
  return std::ranges::any_of(names,
                             [&](const auto& name) { return columns.*name.second == column; });
}

/// Whether the row, taken as a whole, is a board or starts one.
bool is_plain(std::string_view row, std::optional<Shape> shape) {
  if (shape) return could_start_board(row, *shape);
  const Line line(row, Digits::together);
  BoardBuilder builder;
  line.add_to(builder);
  return is_bare_board(row, shape) ||
         (!line.stray && builder.fits(Shape::max_side * Shape::max_side));
}

/// The columns that hold a tile each: a series, or else the first run with no known names.
std::optional<Series> tile_columns(const Columns& columns, std::optional<Shape> shape) {
  Series unknown;
  while (is_known(columns, unknown.first)) ++unknown.first;
  for (std::size_t next = unknown.first; next < columns.named && !is_known(columns, next); ++next) {
    ++unknown.width;
  }
  for (const Series& run : {columns.series, unknown}) {
    const int width = static_cast<int>(run.width);
    // Four columns are more likely the rows of a 4x4 than a 2x2.
    if (shape ? shape->cells() == width : width > 4 && square_of(width)) return run;
  }
  return std::nullopt;
}

/// The one cell that holds a board, or else the one that comes nearest.
std::expected<std::optional<Columns>, Fault> find_cell_with_board(Columns columns,
                                                                  std::string_view row,
                                                                  std::span<const Field> fields,
                                                                  std::optional<Shape> shape) {
  std::optional<std::size_t> nearest;
  for (std::size_t column = 0; column < fields.size(); ++column) {
    const std::string_view text = fields[column].text();
    if (is_known(columns, column) || !holds_many_tiles(text)) continue;
    if (is_bare_board(text, shape)) {
      if (columns.board) return std::unexpected(Fault::Kind::unclear_column);
      columns.board = column;
    } else if (!nearest || text.size() > fields[*nearest].text().size()) {
      nearest = column;
    }
  }
  if (columns.board) return columns;
  if (is_plain(row, shape)) return std::nullopt;
  if (columns.names_id && !holds_many_tiles(row)) return std::unexpected(Fault::Kind::no_board);
  columns.board = nearest;
  return nearest ? std::optional(columns) : std::nullopt;
}

}  // namespace

bool Columns::match(std::string_view line) const {
  std::vector<Field> fields;
  split_fields(line, delimiter, fields);
  return fields.size() == count;
}

bool Columns::is_row_with_hash(std::string_view line) const {
  if (!line.contains('#') || count == 1) return false;
  std::vector<Field> fields;
  split_fields(line, delimiter, fields);
  if (fields.size() != count) return false;
  if (board) return *board > 0 && holds_many_tiles(fields[*board].text());
  const bool starts_with_name =
      (names_id && id == 0) || (is_unlike_prose && !holds_many_tiles(fields[0].text()));
  return starts_with_name && holds_many_tiles(fields[1].through(fields.back()).written());
}

Columns read_header(std::string_view line) {
  const auto merit = [](const Columns& its) { return std::pair(its.board.has_value(), its.count); };
  Columns best = read_header_with(line, ',');
  for (const char delimiter : cell_delimiters.substr(1)) {
    best = std::ranges::max(best, read_header_with(line, delimiter), {}, merit);
  }
  return best;
}

std::expected<std::optional<Columns>, Fault> find_board_column(Columns columns,
                                                               std::string_view row,
                                                               std::optional<Shape> shape) {
  std::vector<Field> fields;
  const bool is_closed = split_fields(row, columns.delimiter, fields);
  if (columns.board) {
    // "Board" may be a title too, over a row a line.
    const bool has_its_fields = fields.size() == columns.count && columns.count > 1;
    const bool is_table = has_its_fields || !is_closed || !is_plain(row, shape) ||
                          (columns.count == 1 && is_bare_board(row, shape));
    return is_table ? std::optional(columns) : std::nullopt;
  }
  if (columns.count < 2 || fields.size() != columns.count) return std::nullopt;
  if (const auto spread = tile_columns(columns, shape)) {
    if (!spread->is_ascending) return std::unexpected(Fault::Kind::column_order);
    columns.board = spread->first;
    columns.board_width = spread->width;
    return columns;
  }

  return find_cell_with_board(columns, row, fields, shape);
}

bool holds_many_tiles(std::string_view text) {
  Tokens tokens(text, Digits::apart);
  int digits = 0;
  for (Token token = tokens.next(); token.kind != Token::Kind::end; token = tokens.next()) {
    if (token.kind == Token::Kind::number && ++digits == 3) return true;
  }
  return false;
}

}  // namespace tilepath
