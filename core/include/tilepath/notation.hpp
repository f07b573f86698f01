#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilepath/builder.hpp"

namespace tilepath {

class Line;

/// The one parser of boards in text: a board a line, or a row a line. docs/api.md has the grammar.
class BoardReader {
 public:
  static constexpr std::size_t longest_line = 1 << 20;

  explicit BoardReader(Shape shape) : shape_(shape), rows_(shape) {}

  /// Appends the boards of `lines`, and stops early at a fault or once `boards` holds `most`.
  /// A file may come in several calls, cut at line ends.
  std::expected<void, Fault> read(std::string_view lines, std::vector<Board>& boards,
                                  std::size_t most = SIZE_MAX);

  /// Checks that the input does not end in the middle of a board.
  std::expected<void, Fault> finish() const;

  /// The number of the last line that held anything, and so of a fault.
  std::size_t line() const { return last_used_line_; }

 private:
  std::expected<void, Fault> read_lines(std::string_view& text, std::vector<Board>& boards,
                                        std::size_t most);
  void take(const Line& line, std::string_view& text, std::vector<Board>& boards);
  std::expected<void, Fault> take_other(Line line, std::string_view& text,
                                        std::vector<Board>& boards);
  int cells_of_fitting_puzzle(std::string_view text) const;

  Shape shape_;
  BoardBuilder rows_;  // Of a board that is not yet whole.
  int open_brackets_ = 0;
  std::size_t lines_ended_ = 0;
  std::size_t last_used_line_ = 0;
  bool after_carriage_return_ = false;
};

/// A file that holds exactly one board.
std::expected<Board, Fault> parse_board(Shape shape, std::string_view text);

/// A number or a spelling of the blank, alone but for separators.
std::optional<std::uint32_t> parse_tile(std::string_view text);

/// Letters in either case, with any white space. The error says what is wrong.
std::expected<std::vector<Move>, std::string> parse_moves(std::string_view text);

/// Writes the letters of the moves and returns their end. `out` needs room for Moves::capacity.
char* write_letters(const Moves& moves, char* out);

std::string to_string(const Moves& moves);

/// As in "1 2 3 / 4 0 5 / 7 8 6".
std::string to_string(const Board& board);

}  // namespace tilepath
