#pragma once

#include <functional>
#include <memory>
#include <span>
#include <variant>

#include "tilepath/budget.hpp"
#include "tilepath/goal.hpp"

namespace tilepath {

struct Unsolvable {
  bool operator==(const Unsolvable&) const = default;
};

/// Moves are a shortest solution and, of those, the alphabetically first.
using Answer = std::variant<Moves, Unsolvable, Unfinished>;

/// Solves the boards of one shape, for any goal, from any number of threads. Shapes of up to nine
/// cells are looked up in a table and larger ones are searched. Tables are built on first use.
class Solver {
 public:
  explicit Solver(Shape shape);
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// Whether solving can take long enough to need a budget.
  bool searches() const;

  /// Builds now the table that lookups for this goal need.
  void prepare(const Goal& goal) const;

  Answer solve(const Board& board, const Goal& goal, const Budget& budget = {}) const;

  /// Hands over the answers in order, one call at a time, from any of the budget's threads.
  /// All the boards share the budget.
  void solve_each(std::span<const Board> boards, const Goal& goal, const Budget& budget,
                  const std::function<void(const Answer&)>& on_answer) const;

  /// Element n counts the boards n moves from the goal. Empty for a shape that is searched.
  std::span<const int> boards_by_steps(const Goal& goal) const;

  /// One of the boards_by_steps(goal)[steps] boards at that distance. Their order is fixed.
  Board board_at(const Goal& goal, int steps, int index) const;

 private:
  class Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace tilepath
