#pragma once

#include <expected>
#include <optional>
#include <string_view>

#include "tilepath/solver.hpp"

namespace tilepath {

/// A solvable board and the length of its shortest solution.
struct Shuffle {
  Board board;
  int steps;
};

/// The most steps that shuffle() can be asked for.
int max_shuffle_steps(const Solver& solver, const Goal& goal);

/// A board exactly `steps` moves from the goal or, without `steps`, any solvable board but the
/// goal. The choice is uniform, except with `steps` on a shape that is searched. A seed gives the
/// same board on every machine.
std::expected<Shuffle, Unfinished> shuffle(const Solver& solver, const Goal& goal,
                                           std::optional<int> steps, std::string_view seed,
                                           const Budget& budget = {});

}  // namespace tilepath
