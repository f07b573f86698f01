#include "tilepath/shuffle.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <ranges>

#include "oracle.hpp"
#include "tilepath/notation.hpp"
#include "tilepath/puzzle.hpp"

namespace tilepath {
namespace {

constexpr const Puzzle& magicboard = *find_puzzle("magicboard");

TEST(Shuffle, HasExactlyTheAskedDistance) {
  const Goal goal(parse_board(magicboard.shape(), "3 0 1 7 / 2 6 5 4").value());
  const Oracle oracle(to_cells(goal.board()), 4);
  const Solver solver(goal.shape());
  const int most = max_shuffle_steps(solver, goal);
  EXPECT_EQ(most, std::ranges::max(oracle.distances() | std::views::values));
  for (int steps = 0; steps <= most; ++steps) {
    for (int seed = 0; seed < 20; ++seed) {
      const Shuffle drawn = shuffle(solver, goal, steps, std::to_string(seed)).value();
      ASSERT_EQ(drawn.steps, steps);
      ASSERT_EQ(oracle.distances().at(to_cells(drawn.board)), steps);
    }
  }
  EXPECT_THROW(std::ignore = shuffle(solver, goal, most + 1, "seed"), std::out_of_range);
}

TEST(Shuffle, HasExactlyTheAskedDistanceWhenItSearches) {
  const Goal goal(Board::ordered({4, 4}, 5));
  const Oracle oracle(to_cells(goal.board()), 4, 12);
  const Solver solver(goal.shape());
  for (int steps = 0; steps <= 12; ++steps) {
    for (int seed = 0; seed < 20; ++seed) {
      const Shuffle drawn = shuffle(solver, goal, steps, std::to_string(seed)).value();
      ASSERT_EQ(oracle.distances().at(to_cells(drawn.board)), steps);
    }
  }
}

/// Pearson's test, within four standard deviations. Seeds as alike as dates must pass it.
void expect_uniform(std::optional<int> steps, int boards) {
  constexpr int draws_per_board = 20;
  const Solver solver(magicboard.shape());
  std::map<std::string, int> counts;
  for (int seed = 0; seed < boards * draws_per_board; ++seed) {
    ++counts[to_cells(shuffle(solver, magicboard.goal, steps, std::to_string(seed)).value().board)];
  }
  ASSERT_EQ(std::ssize(counts), boards);
  EXPECT_FALSE(counts.contains(to_cells(magicboard.goal.board())));
  double chi_squared = 0;
  for (const auto& [board, count] : counts) {
    chi_squared += std::pow(count - draws_per_board, 2) / draws_per_board;
  }
  EXPECT_NEAR(chi_squared, boards - 1, 4 * std::sqrt(2.0 * (boards - 1)));
}

TEST(Shuffle, IsUniformAtADistance) { expect_uniform(24, 1999); }
TEST(Shuffle, IsUniformOverAllSolvableBoardsButTheGoal) { expect_uniform(std::nullopt, 20'159); }

}  // namespace
}  // namespace tilepath
