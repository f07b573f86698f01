#pragma once

#include <expected>

#include "tilepath/board.hpp"
#include "tilepath/budget.hpp"
#include "tilepath/moves.hpp"

namespace tilepath {

/// Solves boards of a shape that has too many to tabulate. Safe to share between threads.
class Search {
 public:
  explicit Search(Shape shape) : shape_(shape) {}

  /// The alphabetically first of the shortest ways to Board::ordered(shape, goal_blank), which
  /// must be within the board's reach.
  std::expected<Moves, Unfinished> solve(const Board& board, Cell goal_blank,
                                         const Budget& budget) const;

 private:
  Shape shape_;
};

}  // namespace tilepath
