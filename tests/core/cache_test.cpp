#include <future>

#include "cache/table_store.hpp"
#include "support.hpp"

namespace tilepath::test {
namespace {

constexpr std::size_t mebibyte = 1 << 20;
using enum Turns::State;

/// Claims 10 MiB, and takes three turns to build.
class PretendTable final : public CachedTable {
 public:
  std::size_t bytes() const override { return 10 * mebibyte; }

  int builds_started = 0;
  bool runs_out_of_memory = false;

 private:
  Task<> build(Turns& turns) override {
    ++builds_started;
    co_await turns.checkpoint();
    if (std::exchange(runs_out_of_memory, false)) throw std::bad_alloc();
    co_await turns.checkpoint();
  }
  void clear() override {}
};

class Store : public testing::Test {
 protected:
  Task<TableStore::Pin> load(int table) {
    return store.load(std::span(pointers).subspan(table, 1), turns);
  }

  std::array<PretendTable, 3> tables;
  std::array<CachedTable*, 3> pointers{tables.data(), &tables[1], &tables[2]};
  TableStore store{25 * mebibyte};
  Turns turns;
};

TEST_F(Store, GoesOnWithABuildThatWasAbandoned) {
  {
    Task abandoned = load(0);
    ASSERT_EQ(turns.run(abandoned, {}), paused);
  }
  EXPECT_FALSE(tables[0].is_built());
  turns.finish(load(0));
  EXPECT_TRUE(tables[0].is_built());
  EXPECT_EQ(tables[0].builds_started, 1);
}

TEST_F(Store, BuildsAgainAfterMemoryRanOut) {
  tables[0].runs_out_of_memory = true;
  EXPECT_THROW(turns.finish(load(0)), std::bad_alloc);
  turns.finish(load(0));
  EXPECT_TRUE(tables[0].is_built());
  EXPECT_EQ(store.tables_built(), 1U);
}

TEST_F(Store, EmptiesTheTableThatWasUnusedForLongest) {
  for (const int table : {0, 1, 0, 2}) turns.finish(load(table));
  EXPECT_TRUE(tables[0].is_built());
  EXPECT_FALSE(tables[1].is_built());
  EXPECT_EQ(store.bytes(), 20 * mebibyte);
}

TEST_F(Store, WaitsWhilePinnedTablesFillIt) {
  TableStore::Pin first = turns.finish(load(0));
  const TableStore::Pin second = turns.finish(load(1));
  Task third = load(2);
  EXPECT_EQ(turns.run(third, {}), waiting);
  first.reset();
  turns.finish(std::move(third));
  EXPECT_TRUE(tables[1].is_built());
  EXPECT_EQ(store.bytes(), 20 * mebibyte);
}

TEST_F(Store, ExceedsItsLimitRatherThanWaitForNobody) {
  turns.finish(store.load(pointers, turns));
  EXPECT_EQ(store.bytes(), 30 * mebibyte);
}

TEST(TableCache, ServesAMixOfShapesAndGoalsOnManyThreadsWithNoRoomAtAll) {
  const auto cache = std::make_shared<TableCache>(TableCache::Limits{1, 1});
  const auto solve_some = [](unsigned seed, const std::shared_ptr<TableCache>& tables) {
    Boardmaker maker(seed);
    std::vector<Answer> answers;
    for (const Shape shape : {Shape(3, 3), Shape(3, 4), Shape(2, 6), Shape(4, 3), Shape(2, 5)}) {
      if ((is_sanitized() || seed > 0) && shape == Shape(2, 5)) continue;
      const Goal goal(maker.any(shape));
      const Options options{Effort::exact, shape.cells() <= 10 ? Metric::slides : Metric::tiles};
      answers.push_back(Solver(shape, tables).solve(maker.solvable(goal), goal, options));
    }
    return answers;
  };
  std::vector<std::future<std::vector<Answer>>> together;
  for (const unsigned seed : {0, 1, 2, 0})
    together.push_back(std::async(std::launch::async, solve_some, seed, cache));
  const auto roomy = std::make_shared<TableCache>();
  for (unsigned index = 0; index < together.size(); ++index) {
    EXPECT_EQ(together[index].get(), solve_some(index % 3, roomy));
  }
}

TEST(TableCache, BuildsLargeTablesForManyBoardsButNotForOne) {
  const Goal goal = usual_goal({4, 4});
  Boardmaker make(7);
  for (const int boards : {1, 1, 1, 1, 1, 1, 40}) {
    const Solver solver(goal.shape());
    for (int solved = 0; solved < boards; ++solved) {
      const Board board = make.solvable(goal);
      EXPECT_TRUE(solves(std::get<Moves>(solver.solve(board, goal)), board, goal));
    }
    EXPECT_EQ(solver.cache().table_bytes() > 20 * mebibyte, boards > 1);
  }
}

}  // namespace
}  // namespace tilepath::test
