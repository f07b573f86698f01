// Any text gives boards that survive printing and parsing, or a fault that can be described,
// and gives the same whether it comes whole or a line at a time.
#include <cstdlib>

#include "tilepath/notation.hpp"
#include "tilepath/puzzle.hpp"

namespace {

using namespace tilepath;

struct Outcome {
  std::vector<Board> boards;
  std::optional<std::pair<std::size_t, Fault::Kind>> fault;

  bool operator==(const Outcome&) const = default;
};

Outcome read(Shape shape, std::string_view text, bool by_line) {
  Outcome outcome;
  BoardReader reader(shape);
  std::expected<void, Fault> result;
  while (result && !text.empty()) {
    const std::size_t last = by_line ? text.find_first_of("\r\n") : std::string_view::npos;
    const std::string_view lines = text.substr(0, std::min(last, text.size()) + 1);
    result = reader.read(lines, outcome.boards);
    text.remove_prefix(lines.size());
  }
  if (result) result = reader.finish();
  if (!result) {
    if (describe(result.error(), shape).contains('\n')) std::abort();
    outcome.fault = {reader.line(), result.error().kind};
  }
  return outcome;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  for (const Puzzle& puzzle : puzzles) {
    const Outcome whole = read(puzzle.shape(), text, false);
    if (whole != read(puzzle.shape(), text, true)) std::abort();
    for (const Board& board : whole.boards) {
      const auto again = parse_board(puzzle.shape(), to_string(board));
      if (!again || *again != board || board[board.blank()] != 0) std::abort();
    }
  }
  std::ignore = parse_tile(text);
  std::ignore = parse_moves(text);
  return 0;
}
