#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "columns.hpp"
#include "line_kinds.hpp"
#include "lookahead.hpp"

namespace tilepath {

struct LineFault {
  Fault fault;
  std::size_t line;
};

/// The lines above a file's first board: titles, a header, a count of boards and a size.
class Headings {
 public:
  explicit Headings(std::optional<Shape> shape) : shape_(shape) {}

  /// Takes the first of the lines if it is a heading. `not_yet` asks for more lines.
  Verdict take(Lookahead text, std::size_t line_number);

  /// Joined files have their headings again further down.
  bool contains(std::string_view line) const;

  /// Whether a line that would be skipped elsewhere starts a row under the header.
  bool is_row_like_filler(std::string_view line) const;

  /// Whether the line is a header or a row, and its last cell goes on in the next line.
  bool opens_cell(std::string_view line) const;

  /// False for a line of boards, which a stray quote above it must not swallow.
  bool may_be_in_cell(std::string_view line) const;

  /// At the end of the file: finds a heading that was more likely a board with a slip.
  std::optional<LineFault> check(std::size_t records) const;

  std::optional<Shape> shape() const { return shape_; }  ///< As given, or from a size line.
  std::optional<int> side() const { return side_; }      ///< Unless that number was a count.
  const std::optional<Columns>& header() const { return header_; }

  /// Titles that are rows with no board if a table follows, such as "ann,absent", and their lines.
  const auto& possible_rows() const { return possible_rows_; }

 private:
  Verdict take_by_kind(Lookahead text, std::size_t line_number);
  Verdict take_count(Lookahead text, const LoneNumber& count, std::size_t line_number);
  Verdict take_size(Lookahead text, Sides sides);
  Verdict take_index_header(Lookahead text);
  Verdict take_title(std::string_view line, std::size_t line_number);
  bool is_row_of_table(std::string_view line) const;
  bool has_columns() const { return header_ && (header_->board || header_->count > 1); }

  std::optional<Shape> shape_;
  std::optional<int> side_;
  std::optional<Columns> header_;
  std::vector<std::pair<std::string, std::size_t>> possible_rows_;
  std::vector<std::string> remembered_;  // The first few and the last.
  int taken_ = 0;
  int lone_numbers_ = 0;
  std::optional<LineFault> fault_if_no_boards_;  // Then a heading was likely meant as one.
  std::optional<LineFault> count_to_match_;      // Its value is the count.
};

}  // namespace tilepath
