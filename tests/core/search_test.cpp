#include "search/search.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <future>
#include <random>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "oracle.hpp"
#include "search/deepening.hpp"
#include "tilepath/notation.hpp"
#include "tilepath/solver.hpp"

namespace tilepath {
namespace {

constexpr Shape four_by_four(4, 4);

Board fifteen(std::string_view text) { return parse_board(four_by_four, text).value(); }

Board scrambled(Shape shape, Cell goal_blank, int tries, unsigned seed) {
  std::mt19937 random(seed * max_cells + goal_blank);
  Board board = Board::ordered(shape, goal_blank);
  for (; tries > 0; --tries) board = board.after(all_moves[random() % 4]).value_or(board);
  return board;
}

std::string letters(const std::expected<Moves, Unfinished>& answer) {
  return answer ? to_string(*answer) : "unfinished";
}

Budget spent_budget() { return {.deadline = Budget::Clock::time_point::min()}; }

// From R. E. Korf, "Depth-first iterative-deepening" (1985). Their goal has the blank first.
constexpr std::string_view korf_1 = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";
constexpr std::string_view korf_2 = "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6";
constexpr std::string_view korf_3 = "14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15";

constexpr std::string_view eighty_moves = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1";

TEST(Search, AgreesWithTheExactTablesForEveryBlankCell) {
  for (const Shape shape : {Shape(3, 3), Shape(2, 4), Shape(4, 2), Shape(2, 3), Shape(2, 2)}) {
    const Search search(shape);
    const Solver exact(shape);
    for (Cell blank = 0; blank < shape.cells(); ++blank) {
      const Goal goal(Board::ordered(shape, blank));
      for (int round = 0; round < 30; ++round) {
        const Board board = scrambled(shape, blank, round * round, round);
        ASSERT_EQ(letters(search.solve(board, blank, {})),
                  to_string(std::get<Moves>(exact.solve(board, goal))))
            << to_string(board) << " with the goal's blank at " << blank;
      }
    }
  }
}

TEST(Search, AgreesWithAPlainSearchOnShallowBoards) {
  constexpr int depth = 10;
  for (const Shape shape : {four_by_four, Shape(3, 4)}) {
    const Search search(shape);
    for (Cell blank = 0; blank < shape.cells(); ++blank) {
      const Oracle oracle(to_cells(Board::ordered(shape, blank)), shape.columns(), depth);
      int index = 0;
      for (const auto& [cells, distance] : oracle.distances()) {
        if (index++ % 100 != 0) continue;
        const Board board = to_board(shape, cells);
        ASSERT_EQ(letters(search.solve(board, blank, {})), oracle.solution(cells))
            << to_string(board) << " with the goal's blank at " << blank;
      }
    }
  }
}

TEST(Search, GivesTheSameMovesWithSmallAndLargeTables) {
  PatternStore small(four_by_four, 5);
  PatternStore large(four_by_four, 7);
  for (Cell blank = 0; blank < four_by_four.cells(); ++blank) {
    for (int round = 0; round < 5; ++round) {
      const Board board = scrambled(four_by_four, blank, 150, round);
      ASSERT_EQ(letters(deepen(board, *large.await(blank, {}), 0, {})),
                letters(deepen(board, *small.await(blank, {}), 0, {})))
          << to_string(board) << " with the goal's blank at " << blank;
    }
  }
}

TEST(Search, SolvesKnownBoards) {
  const Search search(four_by_four);
  EXPECT_EQ(letters(search.solve(fifteen("1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12"), 15, {})), "rd");
  EXPECT_EQ(letters(search.solve(fifteen("15 14 1 6 9 11 4 12 0 10 7 3 13 8 5 2"), 15, {})),
            "rrrulddluuuldrurdddrullulurrrddldluurddlulurruldrdrd");
  EXPECT_EQ(search.solve(fifteen(korf_1), 0, {}).value().size(), 57);
  EXPECT_EQ(search.solve(fifteen(korf_2), 0, {}).value().size(), 55);
  EXPECT_EQ(search.solve(fifteen(korf_3), 0, {}).value().size(), 59);
}

TEST(Search, GivesTheSameMovesOnOneThreadAndOnSeveral) {
  // With the small tables some of these take long enough for threads to join in.
  PatternStore store(four_by_four, 5);
  const Partitions& partitions = *store.await(0, {});
  for (const std::string_view text : {korf_1, korf_2}) {
    const Moves alone = deepen(fifteen(text), partitions, 0, {}).value();
    EXPECT_EQ(letters(deepen(fifteen(text), partitions, 0, {.threads = 4})), to_string(alone));
  }
}

TEST(Search, ReportsRisingBoundsAndStopsWithTheLastOfThem) {
  PatternStore store(four_by_four, 5);
  for (const int threads : {1, 3}) {
    std::stop_source stop;
    std::vector<int> bounds;
    const auto hear = [&](int bound) {
      bounds.push_back(bound);
      if (bound >= 72) stop.request_stop();
    };
    const auto answer = deepen(fifteen(eighty_moves), *store.await(15, {}), 0,
                               {.stop = stop.get_token(), .threads = threads, .on_progress = hear});
    EXPECT_EQ(answer, std::unexpected(Unfinished{72}));
    EXPECT_EQ(bounds.back(), 72);
    EXPECT_EQ(std::ranges::adjacent_find(bounds, std::greater_equal{}), bounds.end());
  }
}

TEST(Search, GivesATrueLowerBoundWhenTheBudgetIsSpent) {
  const Search search(four_by_four);
  const auto answer = search.solve(fifteen(korf_1), 0, spent_budget());
  ASSERT_FALSE(answer);
  EXPECT_GE(answer.error().lower_bound, 41);  // The Manhattan distance.
  EXPECT_LE(answer.error().lower_bound, 57);
}

TEST(Search, FinishesATinySearchWhateverTheBudget) {
  const Search search(four_by_four);
  const Board board = fifteen("1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12");
  EXPECT_EQ(letters(search.solve(board, 15, spent_budget())), "rd");
  EXPECT_EQ(letters(search.solve(Board::ordered(four_by_four, 6), 6, spent_budget())), "");
}

TEST(Search, ServesManyThreadsFromItsFirstUse) {
  constexpr Shape shape(3, 4);
  const Search shared(shape);
  std::vector<Board> boards;
  std::vector<std::future<std::string>> answers;
  for (int index = 0; index < 8; ++index) {
    const Board board = boards.emplace_back(scrambled(shape, index % 3, 500, index));
    answers.push_back(std::async(std::launch::async, [&shared, board, index] {
      return letters(shared.solve(board, index % 3, {}));
    }));
  }
  const Search separate(shape);
  for (int index = 0; index < 8; ++index) {
    EXPECT_EQ(answers[index].get(), letters(separate.solve(boards[index], index % 3, {})));
  }
}

TEST(Search, RefusesAShapeWhoseSolutionsMightNotFit) {
  EXPECT_THROW(Search(Shape(2, 8)), std::invalid_argument);
}

}  // namespace
}  // namespace tilepath
