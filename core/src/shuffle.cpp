#include "tilepath/shuffle.hpp"

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "tilepath/replay.hpp"

namespace tilepath {
namespace {

/// Beyond this, 4x4 boards are so rare and so slow to solve that finding one takes seconds.
constexpr int max_searched_steps = 60;

/// SplitMix64, seeded by FNV-1a. The standard's distributions differ between compilers, and its
/// engines take longer to seed than a request takes to answer.
class Dice {
 public:
  explicit Dice(std::string_view seed) {
    for (const unsigned char byte : seed) state_ = (state_ ^ byte) * 0x100'0000'01b3;
  }

  /// Uniform in 0 .. sides-1.
  std::uint64_t roll(std::uint64_t sides) {
    const std::uint64_t fair_end = UINT64_MAX - UINT64_MAX % sides;
    std::uint64_t value = next();
    while (value >= fair_end) value = next();
    return value % sides;
  }

 private:
  std::uint64_t next() {
    std::uint64_t value = state_ += 0x9e37'79b9'7f4a'7c15;
    value = (value ^ value >> 30) * 0xbf58'476d'1ce4'e5b9;
    value = (value ^ value >> 27) * 0x94d0'49bb'1331'11eb;
    return value ^ value >> 31;
  }

  std::uint64_t state_ = 0xcbf2'9ce4'8422'2325;
};

std::expected<Shuffle, Unfinished> any_board(const Solver& solver, const Goal& goal, Dice& dice,
                                             const Budget& budget) {
  const int cells = goal.shape().cells();
  for (;;) {
    const auto blank = static_cast<Cell>(dice.roll(cells));
    const Board board = goal.board_at({blank, dice.roll(factorial(cells - 1))});
    const Answer answer = solver.solve(board, goal, budget);
    if (const auto* unfinished = std::get_if<Unfinished>(&answer)) {
      return std::unexpected(*unfinished);
    }
    const auto* moves = std::get_if<Moves>(&answer);
    if (moves && moves->size() > 0) return Shuffle{board, moves->size()};
  }
}

/// A random walk that never undoes its last move.
Board wander(Board board, int length, Dice& dice) {
  for (Board previous = board; length > 0;) {
    const auto next = board.after(all_moves[dice.roll(all_moves.size())]);
    if (!next || *next == previous) continue;
    previous = board;
    board = *next;
    --length;
  }
  return board;
}

/// Wanders until the goal is far enough away, and comes back along a shortest solution.
std::expected<Shuffle, Unfinished> searched_board(const Solver& solver, const Goal& goal, int steps,
                                                  Dice& dice, const Budget& budget) {
  Board board = goal.board();
  Moves solution;
  while (solution.size() < steps) {
    const Board further = wander(board, steps - solution.size() + 4, dice);
    const Answer answer = solver.solve(further, goal, budget);
    if (const auto* unfinished = std::get_if<Unfinished>(&answer)) {
      return std::unexpected(*unfinished);
    }
    // Leaving a dead end takes a step that gains nothing, or loses a little.
    if (const auto& moves = std::get<Moves>(answer); moves.size() + 1 >= solution.size()) {
      board = further;
      solution = moves;
    }
  }
  std::vector<Move> surplus(solution.size() - steps);
  for (int made = 0; Move& move : surplus) move = solution[made++];
  return Shuffle{replay(board, surplus).board, steps};
}

}  // namespace

int max_shuffle_steps(const Solver& solver, const Goal& goal) {
  if (solver.searches()) return max_searched_steps;
  return static_cast<int>(solver.boards_by_steps(goal).size()) - 1;
}

std::expected<Shuffle, Unfinished> shuffle(const Solver& solver, const Goal& goal,
                                           std::optional<int> steps, std::string_view seed,
                                           const Budget& budget) {
  Dice dice(seed);
  if (!steps) return any_board(solver, goal, dice, budget);
  if (*steps < 0 || *steps > max_shuffle_steps(solver, goal)) {
    throw std::out_of_range("no shuffle has that many steps");
  }
  if (solver.searches()) return searched_board(solver, goal, *steps, dice, budget);
  const auto index = static_cast<int>(dice.roll(solver.boards_by_steps(goal)[*steps]));
  return Shuffle{solver.board_at(goal, *steps, index), *steps};
}

}  // namespace tilepath
