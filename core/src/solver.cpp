#include "tilepath/solver.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <vector>

#include "search/search.hpp"
#include "table.hpp"

namespace tilepath {
namespace {

using AnswerHandler = std::function<void(const Answer&)>;

int manhattan_distance(const Board& board, const Board& goal) {
  std::array<Cell, max_cells> home{};
  for (Cell cell = 0; cell < goal.shape().cells(); ++cell) home[goal[cell]] = cell;
  int sum = 0;
  for (Cell cell = 0; cell < goal.shape().cells(); ++cell) {
    if (cell != board.blank()) sum += goal.shape().distance(cell, home[board[cell]]);
  }
  return sum;
}

/// Locates a few boards ahead of their lookups, so that the waits for memory overlap.
void look_up_each(const SolutionTable& table, std::span<const Board> boards, const Goal& goal,
                  const AnswerHandler& on_answer) {
  std::array<Position, 32> positions{};
  while (!boards.empty()) {
    const std::size_t count = std::min(boards.size(), positions.size());
    for (std::size_t index = 0; index < count; ++index) {
      positions[index] = goal.locate(boards[index]);
      table.prefetch(positions[index]);
    }
    for (const Position& position : std::span(positions).first(count)) {
      on_answer(position.solvable ? Answer(table.solution(position)) : Unsolvable{});
    }
    boards = boards.subspan(count);
  }
}

/// Gives each thread the next board, and holds back answers that are ready before their turn.
void search_each(const Solver& solver, std::span<const Board> boards, const Goal& goal,
                 const Budget& budget, const AnswerHandler& on_answer) {
  const auto threads = std::min<std::size_t>(budget.threads, boards.size());
  std::atomic<std::size_t> taken = 0;
  std::mutex mutex;
  std::map<std::size_t, Answer> early;
  std::size_t handed_over = 0;

  const auto work = [&] {
    Budget share = budget;
    for (std::size_t index = taken++; index < boards.size(); index = taken++) {
      share.threads = boards.size() - index <= threads ? budget.threads : 1;
      const Board& board = boards[index];
      // Even the shortest search takes too long when a million boards are still to come.
      const bool skipped =
          index > 0 && budget.is_spent() && board != goal.board() && goal.locate(board).solvable;
      const Answer answer = skipped ? Unfinished{manhattan_distance(board, goal.board())}
                                    : solver.solve(board, goal, share);
      const std::scoped_lock lock(mutex);
      early.emplace(index, answer);
      while (const auto next = early.extract(handed_over)) {
        on_answer(next.mapped());
        ++handed_over;
      }
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < threads) helpers.push_back(std::async(std::launch::async, work));
  work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace

class Solver::Tables {
 public:
  explicit Tables(Shape shape) : shape_(shape) {
    if (shape.cells() > SolutionTable::most_cells) search_.emplace(shape);
  }

  /// Null for a shape that is looked up.
  const Search* search() const { return search_ ? &*search_ : nullptr; }

  /// Null for a shape that is searched.
  const SolutionTable* table(const Goal& goal) {
    if (goal.shape() != shape_) throw std::invalid_argument("the goal has another shape");
    if (search_) return nullptr;
    Slot& slot = slots_[goal.blank()];
    std::call_once(slot.once,
                   [&] { slot.table = std::make_unique<SolutionTable>(shape_, goal.blank()); });
    return slot.table.get();
  }

 private:
  struct Slot {
    std::once_flag once;
    std::unique_ptr<SolutionTable> table;
  };

  Shape shape_;
  std::array<Slot, SolutionTable::most_cells> slots_;
  std::optional<Search> search_;
};

Solver::Solver(Shape shape) : tables_(std::make_unique<Tables>(shape)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

bool Solver::searches() const { return tables_->search() != nullptr; }

void Solver::prepare(const Goal& goal) const { tables_->table(goal); }

Answer Solver::solve(const Board& board, const Goal& goal, const Budget& budget) const {
  const Position position = goal.locate(board);
  if (!position.solvable) return Unsolvable{};
  if (const SolutionTable* table = tables_->table(goal)) return table->solution(position);

  const Board relabelled = Goal(Board::ordered(goal.shape(), goal.blank())).board_at(position);
  const auto found = tables_->search()->solve(relabelled, goal.blank(), budget);
  return found ? Answer(*found) : found.error();
}

void Solver::solve_each(std::span<const Board> boards, const Goal& goal, const Budget& budget,
                        const AnswerHandler& on_answer) const {
  if (const SolutionTable* table = tables_->table(goal)) {
    look_up_each(*table, boards, goal, on_answer);
  } else {
    search_each(*this, boards, goal, budget, on_answer);
  }
}

std::span<const int> Solver::boards_by_steps(const Goal& goal) const {
  const SolutionTable* table = tables_->table(goal);
  return table ? table->boards_by_steps() : std::span<const int>{};
}

Board Solver::board_at(const Goal& goal, int steps, int index) const {
  const SolutionTable* table = tables_->table(goal);
  if (!table) throw std::out_of_range("a shape that is searched has no list of boards");
  return goal.board_at(table->position_at(steps, index));
}

}  // namespace tilepath
