#include <cstdio>
#include <format>
#include <stdexcept>
#include <system_error>

#include "api/render.hpp"
#include "commands/commands.hpp"
#include "commands/line_input.hpp"
#include "commands/progress.hpp"

namespace tilepath::commands {
namespace {

Goal goal_of(const SolveOptions& options, const Puzzle& puzzle) {
  if (!options.goal) return puzzle.goal;
  const auto board = parse_board(puzzle.shape(), *options.goal);
  if (!board) throw std::runtime_error("--goal: " + describe(board.error(), puzzle.shape()));
  return Goal(*board);
}

/// Solves boards and prints their answers on standard output.
class Printer {
 public:
  Printer(const SolveOptions& options, const Puzzle& puzzle)
      : as_json_(options.json),
        style_(puzzle.text_style),
        goal_(goal_of(options, puzzle)),
        solver_(puzzle.shape()) {}

  void print(std::span<const Board> boards) {
    const Board* board = boards.data();
    if (solver_.searches()) {
      Progress progress;
      const Budget budget{.threads = cores(),
                          .on_progress = [&](int bound) { progress.note_bound(bound); }};
      solver_.solve_each(boards, goal_, budget, [&](const Answer& answer) {
        append(*board++, answer);
        progress.note_answer([&] { flush(); });
      });
    } else {
      solver_.solve_each(boards, goal_, {},
                         [&](const Answer& answer) { append(*board++, answer); });
      flush();
    }
  }

 private:
  void append(const Board& board, const Answer& answer) {
    if (as_json_) {
      api::append_json(text_, board, answer);
      text_ += '\n';
    } else {
      api::append_text(text_, style_, answer);
    }
  }

  void flush() {
    if (std::fwrite(text_.data(), 1, text_.size(), stdout) < text_.size()) {
      throw std::system_error(errno, std::generic_category(), "cannot write the answers");
    }
    text_.clear();
  }

  bool as_json_;
  TextStyle style_;
  Goal goal_;
  Solver solver_;
  std::string text_;
};

}  // namespace

void solve(const SolveOptions& options) {
  const Puzzle& puzzle = *find_puzzle(options.puzzle);
  std::ignore = std::setvbuf(stdout, nullptr, _IONBF, 0);
  Printer printer(options, puzzle);
  LineInput input(options.file);
  BoardReader reader(puzzle.shape());
  std::vector<Board> boards;
  for (bool more = true; more;) {
    const std::string_view lines = input.next();
    more = !lines.empty();
    boards.clear();
    const auto read = more ? reader.read(lines, boards) : reader.finish();
    printer.print(boards);
    if (!read) {
      throw std::runtime_error(
          std::format("line {}: {}", reader.line(), describe(read.error(), puzzle.shape())));
    }
  }
}

}  // namespace tilepath::commands
