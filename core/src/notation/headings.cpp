#include "headings.hpp"

#include <algorithm>
#include <bit>

#include "characters.hpp"
#include "fields.hpp"
#include "line.hpp"
#include "shapes.hpp"
#include "tilepath/notation.hpp"

namespace tilepath {
namespace {

using enum Verdict;

constexpr int most_headings = 100;
constexpr std::size_t most_remembered = 8;

/// Whether two lines have as many tiles, with as many run together.
bool look_alike(std::string_view first, std::string_view second, Digits digits) {
  const Line one(first, digits);
  const Line other(second, digits);
  return one.count() == other.count() && one.touching == other.touching;
}

/// Whether a first line that could be a row, such as "120" above a 3x3, stands above the board.
Verdict is_above_board(Lookahead text, std::optional<Shape> shape, Digits digits) {
  if (text.lines.size() == 1) return text.for_lack_of_lines();
  const bool is_like_next = look_alike(text.lines[0], text.lines[1], digits);
  if (!shape) return verdict(!is_like_next);

  const Lookahead below = text.without_first();
  const Verdict fits_as_row = starts_with_board(text, *shape);
  if (fits_as_row == not_yet) return not_yet;
  // Among its like it is a row, with a slip if need be, unless only the rest makes a board.
  if (is_like_next) return fits_as_row == yes ? no : starts_with_board(below, *shape);
  if (fits_as_row == no) return yes;
  // It fits the next rows, perhaps by chance: read on until one of the two readings fails.
  if (holds_only_boards(below, *shape) == no) return no;
  return holds_only_boards(text, *shape) == no ? yes : not_yet;
}

/// Whether a number is nearly the digits of a board: of a 3x3, where the shape does not say.
bool is_like_board(const LoneNumber& number, std::optional<Shape> shape) {
  const int cells = shape ? std::min(shape->cells(), 9) : 9;
  const bool is_long_and_mixed = number.digits >= cells - 1 && std::popcount(number.digit_set) > 2;
  const bool is_too_large = number.value == Fault::largest_value && !number.is_round;
  const unsigned from_0 = (1U << number.digits) - 1;
  const bool has_each_tile = number.digit_set == from_0 || number.digit_set == from_0 << 1;
  return is_long_and_mixed || is_too_large || (!shape && number.digits >= 4 && has_each_tile);
}

}  // namespace

Verdict Headings::take(Lookahead text, std::size_t line_number) {
  const std::string& line = text.lines.front();
  if (taken_ == most_headings || line.size() > BoardReader::longest_line) return no;
  if (const Verdict taken = take_by_kind(text, line_number); taken != yes) return taken;
  ++taken_;
  for (LineCutter cutter(line); !cutter.empty();) {
    if (remembered_.size() == most_remembered) remembered_.pop_back();
    remembered_.emplace_back(trim(cutter.cut()));
  }
  return yes;
}

bool Headings::contains(std::string_view line) const {
  return std::ranges::contains(remembered_, trim(line));
}

bool Headings::is_row_like_filler(std::string_view line) const {
  if (!header_ || !has_columns() || trim(line).starts_with("# ")) return false;
  return header_->is_row_with_hash(line) || ends_in_quotes(line);
}

bool Headings::opens_cell(std::string_view line) const {
  return ends_in_quotes(line) && (has_columns() || Line(line, Digits::apart).stray);
}

bool Headings::may_be_in_cell(std::string_view line) const {
  if (!has_paired_quotes(line) || is_filler(line)) return true;
  if (!header_ || !has_columns()) return is_title(line) && !read_header(line).board;
  std::vector<Field> fields;
  return !split_fields(line, header_->delimiter, fields) || fields.size() != header_->count ||
         !holds_many_tiles(line);
}

std::optional<LineFault> Headings::check(std::size_t records) const {
  if (count_to_match_) {
    // Joined files have the same count several times.
    const std::size_t count = std::max(count_to_match_->fault.value, 1U);
    if (records == 0 || records % count != 0) return count_to_match_;
  }
  const bool is_empty_table = header_ && header_->is_certain();
  return records == 0 && !is_empty_table ? fault_if_no_boards_ : std::nullopt;
}

Verdict Headings::take_by_kind(Lookahead text, std::size_t line_number) {
  const std::string& line = text.lines.front();
  if (is_row_of_table(line)) return no;
  if (const Verdict taken = take_index_header(text); taken != no) return taken;
  if (const auto count = lone_number(line)) return take_count(text, *count, line_number);
  if (const auto sides = size_line(line)) return take_size(text, *sides);
  return take_title(line, line_number);
}

/// Whether the line is a row under the header, though its words could pass for a title.
bool Headings::is_row_of_table(std::string_view line) const {
  if (!header_ || header_->count <= 1) return false;
  // "ann #1,123405786" would pass for a title with a comment.
  const std::string_view rest = line.substr(line.rfind('#') + 1);
  const bool has_tiles_after_hash = line.contains('#') && holds_many_tiles(rest) && !is_title(rest);
  if (has_tiles_after_hash && header_->match(line)) return true;
  const bool has_cells = line.contains(header_->delimiter) || ends_in_quotes(line);
  if (!header_->is_certain() || !has_cells) return false;
  const Columns as_header = read_header(line);
  return header_->board ? !as_header.board : !as_header.is_certain();
}

Verdict Headings::take_count(Lookahead text, const LoneNumber& count, std::size_t line_number) {
  // One lone number may be the count, and one the side.
  if (lone_numbers_ == 2 || is_like_board(count, shape_)) return no;
  const bool has_digit_tiles = !shape_ || shape_->cells() <= most_cells_apart;
  const bool is_as_wide_as_row = shape_ ? count.digits == shape_->columns() : count.digits > 1;
  const bool is_last_line = text.lines.size() == 1 && text.ahead == Ahead::end;
  if (has_digit_tiles && is_as_wide_as_row && !is_last_line) {
    const Verdict is_above = is_above_board(text, shape_, Digits::apart);
    if (is_above != yes) return is_above;
  }
  ++lone_numbers_;
  side_ = static_cast<int>(count.value);

  // It could still be a piece of a board, which only the end of the file can show.
  const LineFault doubt{{Fault::Kind::board_count, count.value}, line_number};
  if (count.digits > 2 && has_digit_tiles && !count.is_round) count_to_match_ = doubt;
  if ((count.digits > 2 || lone_numbers_ == 2) && !fault_if_no_boards_) fault_if_no_boards_ = doubt;
  return yes;
}

Verdict Headings::take_size(Lookahead text, Sides sides) {
  const std::optional<Shape> shape = shape_of(sides.rows, sides.columns);
  if (!shape || (shape_ && shape != shape_)) return no;
  const Verdict is_above = is_above_board(text, shape, Digits::together);
  if (is_above != yes) return is_above;
  // In ",2,3" the first cell may be the blank, in a board of another shape.
  const bool has_empty_cell = Line(text.lines[0], Digits::together).fill_empty_cell(0, 0);
  if (!shape_ && has_empty_cell) {
    const Verdict has_its_board = starts_with_board(text.without_first(), *shape);
    if (has_its_board != yes) return has_its_board;
  }
  shape_ = shape;
  return yes;
}

/// ",0,1,2,3" is also a board beside an empty column, if the next line is one too.
Verdict Headings::take_index_header(Lookahead text) {
  if (!is_index_header(text.lines[0])) return no;
  if (text.lines.size() == 1) return text.for_lack_of_lines();
  const Columns columns = read_header(text.lines[0]);
  const std::string& row = text.lines[1];
  if (!numbered_line(row) || !columns.match(row)) return no;
  if (shape_ && could_start_board(row, *shape_)) return no;
  header_ = columns;
  return yes;
}

Verdict Headings::take_title(std::string_view line, std::size_t line_number) {
  const std::optional<Fault> fault_as_board = Line(line, Digits::apart).stray;
  if (!fault_as_board) return no;
  const Columns columns = read_header(line);
  // A header that names the board may have a bare number, as in "board,Question 1".
  const bool is_header = columns.board && !holds_many_tiles(line);
  if (!is_header && !is_title(line)) return no;
  const bool is_like_row = header_ && has_columns() && header_->is_unlike_prose &&
                           header_->match(line) && !columns.is_certain();
  if (is_like_row) {
    if (!contains(line)) possible_rows_.emplace_back(line, line_number);
  } else if (columns.board || !header_ || !header_->board) {
    // Any title could be the header, so the last one counts, unless an earlier one names the board.
    header_ = columns;
    possible_rows_.clear();
  }
  if (!fault_if_no_boards_) fault_if_no_boards_ = LineFault{*fault_as_board, line_number};
  return yes;
}

}  // namespace tilepath
