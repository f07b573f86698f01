#include <cstdio>
#include <format>
#include <future>
#include <mutex>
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

void print(std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size()) {
    throw std::system_error(errno, std::generic_category(), "cannot write the answers");
  }
  text.clear();
}

/// Each thread that works on it reads a block of boards, solves them, and prints in its turn.
class Job {
 public:
  Job(const SolveOptions& options, const Puzzle& puzzle)
      : as_json_(options.json),
        style_(puzzle.text_style),
        goal_(goal_of(options, puzzle)),
        solver_(puzzle.shape()),
        input_(options.file),
        reader_(puzzle.shape()) {}

  void run() {
    // A search uses all cores by itself. For lookups a third thread would only wait for the input.
    std::future<void> helper;
    if (!solver_.searches()) helper = std::async(std::launch::async, [this] { work(); });
    work();
    if (helper.valid()) helper.get();
    if (!read_) {
      throw std::runtime_error(
          std::format("line {}: {}", reader_.line(), describe(read_.error(), goal_.shape())));
    }
  }

 private:
  void work() {
    std::vector<Board> boards;
    std::string text;
    for (;;) {
      std::promise<void> printed;  // If this thread fails, the next one's wait for it fails too.
      std::future<void> turn;
      {
        const std::scoped_lock lock(reading_);
        if (!read_block(boards)) return;
        turn = std::exchange(last_printed_, printed.get_future());
      }
      try {
        solve_block(boards, text);
        if (turn.valid()) turn.get();
        print(text);
        printed.set_value();
      } catch (...) {
        printed.set_exception(std::current_exception());
        throw;
      }
    }
  }

  /// False at the end of the input, and after a fault.
  bool read_block(std::vector<Board>& boards) {
    if (!read_) return false;
    const std::string_view lines = input_.next();
    boards.clear();
    read_ = lines.empty() ? reader_.finish() : reader_.read(lines, boards);
    return !lines.empty();
  }

  void solve_block(std::span<const Board> boards, std::string& text) const {
    const Board* board = boards.data();
    const auto append = [&](const Answer& answer) {
      if (as_json_) {
        api::append_json(text, *board++, answer);
        text += '\n';
      } else {
        api::append_text(text, style_, answer);
      }
    };
    if (!solver_.searches()) {
      solver_.solve_each(boards, goal_, {}, append);
      return;
    }
    Progress progress;
    const Budget budget{.threads = cores(),
                        .on_progress = [&](int bound) { progress.note_bound(bound); }};
    solver_.solve_each(boards, goal_, budget, [&](const Answer& answer) {
      append(answer);
      progress.note_answer([&] { print(text); });
    });
  }

  bool as_json_;
  TextStyle style_;
  Goal goal_;
  Solver solver_;

  std::mutex reading_;  // Guards all below.
  LineInput input_;
  BoardReader reader_;
  std::expected<void, Fault> read_;
  std::future<void> last_printed_;
};

}  // namespace

void solve(const SolveOptions& options) {
  std::ignore = std::setvbuf(stdout, nullptr, _IONBF, 0);
  Job(options, *find_puzzle(options.puzzle)).run();
}

}  // namespace tilepath::commands
