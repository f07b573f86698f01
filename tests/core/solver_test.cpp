#include "tilepath/solver.hpp"

#include <gtest/gtest.h>

#include <future>
#include <numeric>
#include <random>

#include "oracle.hpp"
#include "tilepath/notation.hpp"
#include "tilepath/puzzle.hpp"
#include "tilepath/replay.hpp"

namespace tilepath {
namespace {

constexpr Shape two_by_four(2, 4);
constexpr Shape three_by_three(3, 3);

std::string first_permutation(int size) {
  std::string cells(size, 0);
  std::ranges::iota(cells, 0);
  return cells;
}

std::optional<std::string> letters(const Answer& answer) {
  if (std::holds_alternative<Unsolvable>(answer)) return std::nullopt;
  return to_string(std::get<Moves>(answer));
}

void expect_all_boards_agree(const Goal& goal) {
  const Shape shape = goal.shape();
  const Oracle oracle(to_cells(goal.board()), shape.columns());
  ASSERT_EQ(oracle.distances().size(), shape == two_by_four ? 20'160U : 181'440U);

  std::vector<Board> boards;
  std::string cells = first_permutation(shape.cells());
  do {
    boards.push_back(to_board(shape, cells));
  } while (std::ranges::next_permutation(cells).found);

  const Solver solver(shape);
  std::size_t agreed = 0;
  auto board = boards.begin();
  solver.solve_each(boards, goal, {}, [&](const Answer& answer) {
    const std::string start = to_cells(*board++);
    std::optional<std::string> expected;
    if (start == to_cells(goal.board())) {
      expected = "";
    } else if (oracle.distances().contains(start)) {
      // By induction on the distance, the right first move of every board proves all the rest.
      const auto [move, next] = oracle.first_step(start);
      expected = move + letters(solver.solve(to_board(shape, next), goal)).value_or("?");
    }
    agreed += letters(answer) == expected ? 1 : 0;
  });
  EXPECT_EQ(agreed, shape == two_by_four ? 40'320U : 362'880U);
}

TEST(Solver, AgreesWithThePlainSearchOnEveryMagicBoard) {
  expect_all_boards_agree(find_puzzle("magicboard")->goal);
}

TEST(Solver, AgreesWithThePlainSearchOnEveryEightPuzzle) {
  expect_all_boards_agree(find_puzzle("eight")->goal);
}

class EveryBlankCell : public testing::TestWithParam<Cell> {};

TEST_P(EveryBlankCell, AgreesWithThePlainSearchForAShuffledGoal) {
  std::mt19937 random(GetParam());
  for (const Shape shape : {two_by_four, three_by_three}) {
    if (GetParam() >= shape.cells()) continue;
    std::string goal = first_permutation(shape.cells());
    std::ranges::shuffle(goal, random);
    std::swap(goal[goal.find('\0')], goal[GetParam()]);
    expect_all_boards_agree(Goal(to_board(shape, goal)));
  }
}

INSTANTIATE_TEST_SUITE_P(Solver, EveryBlankCell, testing::Range(0, 9));

std::vector<int> counts(Shape shape, Cell blank) {
  return {std::from_range, Solver(shape).boards_by_steps(Goal(Board::ordered(shape, blank)))};
}

TEST(Solver, CountsBoardsByDistanceAsTheOeisDoes) {
  const std::vector a090035{1,    2,    3,    6,    10,   14,   19,   28,   42,   61,
                            85,   119,  161,  215,  293,  396,  506,  632,  788,  985,
                            1194, 1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667,
                            361,  190,  88,   39,   19,   7,    1};
  const std::vector a089473{1,     2,     4,     8,     16,    20,    39,    62,
                            116,   152,   286,   396,   748,   1024,  1893,  2512,
                            4485,  5638,  9529,  10878, 16993, 17110, 23952, 20224,
                            24047, 15578, 14560, 6274,  3910,  760,   221,   2};
  const std::vector a089474{1,     4,     8,     8,     16,    32,    60,    72,
                            136,   200,   376,   512,   964,   1296,  2368,  3084,
                            5482,  6736,  11132, 12208, 18612, 18444, 24968, 19632,
                            22289, 13600, 11842, 4340,  2398,  472,   148};
  const std::vector a089483{1,     3,     5,     10,    14,   28,   42,   80,   108,   202,   278,
                            524,   726,   1348,  1804,  3283, 4193, 7322, 8596, 13930, 14713, 21721,
                            19827, 25132, 18197, 18978, 9929, 7359, 2081, 878,  126,   2};
  EXPECT_EQ(counts(two_by_four, 0), a090035);
  EXPECT_EQ(counts(three_by_three, 8), a089473);
  EXPECT_EQ(counts(three_by_three, 4), a089474);
  EXPECT_EQ(counts(three_by_three, 1), a089483);
  EXPECT_EQ(find_puzzle("magicboard")->max_steps + 1, std::ssize(a090035));
  EXPECT_EQ(find_puzzle("eight")->max_steps + 1, std::ssize(a089473));
}

std::optional<std::string> solve(std::string_view name, std::string_view board,
                                 std::string_view goal = "") {
  const Puzzle& puzzle = *find_puzzle(name);
  return letters(
      Solver(puzzle.shape())
          .solve(parse_board(puzzle.shape(), board).value(),
                 goal.empty() ? puzzle.goal : Goal(parse_board(puzzle.shape(), goal).value())));
}

int steps(std::string_view name, std::string_view board, std::string_view goal = "") {
  const auto moves = solve(name, board, goal);
  return moves ? static_cast<int>(moves->size()) : -1;
}

TEST(Solver, MatchesPublishedAnswers) {
  EXPECT_EQ(steps("magicboard", "7 6 5 4 3 2 1 0"), 28);
  EXPECT_EQ(steps("magicboard", "3 2 5 4 7 6 1 0"), 36);
  EXPECT_EQ(steps("eight", "867254301"), 31);
  EXPECT_EQ(steps("eight", "647850321"), 31);
  EXPECT_EQ(steps("eight", "283104765", "123804765"), 4);
  EXPECT_EQ(steps("eight", "102345678", "012345678"), 1);
  EXPECT_EQ(solve("eight", "564178X23", "7568X4123"), "urrulldr");
}

TEST(Solver, AvoidsMistakesThatOtherSolversShipped) {
  EXPECT_GT(steps("eight", "103725846"), 0);
  EXPECT_EQ(steps("eight", "134802765"), -1);
  EXPECT_EQ(steps("eight", "134802756"), 16);
  EXPECT_EQ(steps("eight", " 2  3  4  1  5  x  7  6  8"), 19);
  EXPECT_EQ(steps("fifteen", "1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12"), 2);
  EXPECT_EQ(steps("fifteen", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"), -1);
}

TEST(Solver, BuildsATableSafelyWhenManyThreadsAskAtOnce) {
  const Solver solver(three_by_three);
  const Goal goal(parse_board(three_by_three, "7568X4123").value());
  const Board board = parse_board(three_by_three, "564178X23").value();
  std::vector<std::future<Answer>> answers(8);
  for (auto& answer : answers) {
    answer = std::async(std::launch::async, [&] { return solver.solve(board, goal); });
  }
  for (auto& answer : answers) EXPECT_EQ(letters(answer.get()), "urrulldr");
}

TEST(Solver, RefusesBoardsAndGoalsOfAnotherShape) {
  const Solver solver(three_by_three);
  const Board other = Board::ordered(two_by_four, 0);
  EXPECT_THROW(solver.solve(other, find_puzzle("eight")->goal), std::invalid_argument);
  EXPECT_THROW(solver.solve(other, Goal(other)), std::invalid_argument);
}

TEST(Ranking, CountsPermutationsInDictionaryOrder) {
  std::string elements = first_permutation(7);
  std::uint64_t rank = 0;
  do {
    CantorExpansion expansion(7);
    for (int index = 0; index < 7; ++index) {
      expansion.add(elements[index]);
      ASSERT_EQ(nibble(unrank(rank, 7), index), elements[index]);
    }
    ASSERT_EQ(expansion.rank(), rank++);
  } while (std::ranges::next_permutation(elements).found);
}

TEST(Replay, StopsBeforeTheFirstImpossibleStep) {
  const Board start = parse_board(three_by_three, "123405786").value();
  for (const Replay& played : {replay(start, std::vector{Move::right, Move::right, Move::down}),
                               replay(start, std::vector{5, 1, 6})}) {
    EXPECT_FALSE(played.legal);
    EXPECT_EQ(played.steps, 1);
    EXPECT_EQ(to_string(played.board), "1 2 3 / 4 5 0 / 7 8 6");
  }
}

}  // namespace
}  // namespace tilepath
