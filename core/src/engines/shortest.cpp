#include "engines/shortest.hpp"

#include <algorithm>

#include "engines/approximate.hpp"
#include "engines/ida/patterns/pattern_search.hpp"
#include "engines/ida/plain_search.hpp"
#include "engines/table/solution_table.hpp"

namespace tilepath {
namespace {

/// In tiles, these are solved exactly at every effort.
constexpr int most_cells_always_exact = 12;

/// What an exact search does with the tables it has, before better ones are built. Large tables
/// hardly ever pay for one board, but soon do for many.
constexpr std::uint64_t work_with_small_tables(std::uint64_t boards_so_far) {
  return std::max<std::uint64_t>(2'000'000 / boards_so_far, 100'000);
}
constexpr std::uint64_t work_with_usual_tables = 2'000'000;

/// How hard an effort tries for a proof. Work is in nodes, of some 30 ns each.
struct Attempt {
  int sure_steps;            ///< In tiles, all lengths up to this are tried, whatever it takes.
  std::uint64_t first_work;  ///< Without pattern tables, before anything is approximated.
  std::uint64_t full_work;   ///< With large pattern tables, or to close a narrow gap.
  int narrow_gap;            ///< In iterations, between the lower bound and the approximation.
};

constexpr std::uint64_t first_work_with_patterns = 5'000;
constexpr std::array<Attempt, 3> attempts{{
    {0, 5'000, 0, 0},
    {30, 50'000, 3'000'000, 3},
    {30, 50'000, 100'000'000, 5},
}};

bool has_patterns(const Problem& problem) {
  return problem.metric == Metric::tiles && problem.board.shape().cells() <= most_packed_cells;
}

PatternSet& patterns(const Problem& problem, PatternSet::Kind kind, TableCache& cache) {
  return PatternSet::of(cache.tables(), problem.board.shape(), problem.goal_blank, kind);
}

/// With pattern tables of this kind, if the problem has any.
Task<Shortest> search(const Problem& problem, PatternSet::Kind kind, SearchLimits limits,
                      TableCache& cache, Turns& turns) {
  if (!has_patterns(problem)) {
    co_return co_await deepen(plain_search(problem), limits, cache.search_memory(), turns);
  }
  // Time may run out while large tables are built. The next to need them goes on from there.
  Task<SearchSpace> loading = patterns(problem, kind, cache).load(problem.board, turns);
  while (!loading.resume()) {
    if (kind.largest_group > PatternSet::small.largest_group && turns.spent() >= limits.deadline) {
      co_return std::unexpected(Unfinished{limits.fewest_steps});
    }
    co_await std::suspend_always();
  }
  co_return co_await deepen(loading.result(), limits, cache.search_memory(), turns);
}

/// On a hard 4x4 board, the choice of the lone tiles can change the work fourfold. So this tries
/// each corner of their halves on a length that is long settled, and keeps the cheapest.
Task<PatternSet::Kind> best_tables(const Problem& problem, SearchLimits limits, TableCache& cache,
                                   Turns& turns) {
  const int length = limits.fewest_steps - 6;
  PatternSet::Kind best = PatternSet::large;
  std::uint64_t least_work = limits.work;
  for (const int side : {0, 1}) {
    for (const int lone_tile : {0, 3, 4, 7}) {
      PatternSet::Kind kind = best;
      kind.lone_tiles[side] = lone_tile;
      if (side > 0 && lone_tile == 0) continue;
      const SearchSpace space = co_await patterns(problem, kind, cache).load(problem.board, turns);
      const auto trial = space.make(problem, 0);
      trial->start({}, length);
      while (trial->advance() == DepthFirst::Status::paused && trial->expanded() < least_work) {
        co_await turns.checkpoint();
      }
      if (trial->expanded() < least_work)
        std::tie(best, least_work) = std::pair(kind, trial->expanded());
      if (turns.spent() >= limits.deadline) co_return best;
    }
  }
  co_return best;
}

/// Moves on to better tables as the board proves harder.
Task<Shortest> search_with_patterns(const Problem& problem, SearchLimits limits, TableCache& cache,
                                    Turns& turns) {
  const auto is_settled = [&](const Shortest& found) {
    if (!found) limits.fewest_steps = found.error().lower_bound;
    return found || limits.fewest_steps > limits.most_steps || turns.spent() >= limits.deadline;
  };
  const auto with_work = [&](std::uint64_t work) {
    SearchLimits stage = limits;
    stage.work = work;
    return stage;
  };
  PatternSet::Kind kind = PatternSet::large;
  if (PatternSet& large = patterns(problem, kind, cache); !large.is_built()) {
    const SearchLimits stage = with_work(work_with_small_tables(large.count_miss()));
    Shortest found = co_await search(problem, PatternSet::small, stage, cache, turns);
    if (is_settled(found)) co_return found;
  }
  if (problem.board.shape() == Shape(4, 4)) {
    Shortest found =
        co_await search(problem, kind, with_work(work_with_usual_tables), cache, turns);
    if (is_settled(found)) co_return found;
    kind = co_await best_tables(problem, limits, cache, turns);
    limits.is_hard = true;
  }
  co_return co_await search(problem, kind, limits, cache, turns);
}

/// The part of an attempt that needs no approximation.
Task<Shortest> try_to_prove(const Problem& problem, const Attempt& attempt, TableCache& cache,
                            Turns& turns) {
  SearchLimits limits{.work = has_patterns(problem) ? first_work_with_patterns : attempt.first_work,
                      .is_repeatable = true};
  Shortest found = co_await search(problem, PatternSet::small, limits, cache, turns);
  if (found || attempt.full_work == 0 || problem.metric == Metric::slides) co_return found;

  limits.fewest_steps = found.error().lower_bound;
  limits.work = attempt.full_work;
  if (!has_patterns(problem)) {
    if (limits.fewest_steps > attempt.sure_steps) co_return found;
    limits = {limits.fewest_steps, attempt.sure_steps};
  }
  co_return co_await search(problem, PatternSet::large, limits, cache, turns);
}

}  // namespace

Clock::duration deadline_of(const Options& options, const Turns& turns) {
  const Clock::duration spent = turns.spent();
  return spent + std::min(options.time_limit, Clock::duration::max() - spent);
}

Task<Shortest> shortest(const Problem& problem, SearchLimits limits, TableCache& cache,
                        Turns& turns) {
  const Shape shape = problem.board.shape();
  if (SolutionTable::pays(cache.tables(), shape, problem.goal_blank, problem.metric)) {
    const Goal goal(Board::ordered(shape, problem.goal_blank));
    const auto table = co_await SolutionTable::load(cache.tables(), goal, problem.metric, turns);
    const RankedBoard board = RankedBoard::of(problem.board, goal);
    if (table->steps(board) <= limits.most_steps) co_return table->solution(board);
    co_return std::unexpected(Unfinished{table->steps(board)});
  }
  if (has_patterns(problem)) co_return co_await search_with_patterns(problem, limits, cache, turns);
  co_return co_await deepen(plain_search(problem), limits, cache.search_memory(), turns);
}

Task<Answer> best_effort(const Problem& problem, Effort effort, TableCache& cache, Turns& turns) {
  if (problem.metric == Metric::tiles && problem.board.shape().cells() <= most_cells_always_exact) {
    co_return (co_await shortest(problem, {}, cache, turns)).value();
  }
  const Attempt& attempt = attempts.at(std::to_underlying(effort));
  Shortest found = co_await try_to_prove(problem, attempt, cache, turns);
  if (found) co_return std::move(*found);

  Moves moves =
      co_await approximate(problem.board, problem.goal_blank, effort, problem.metric, cache, turns);
  const int steps = moves.steps(problem.metric);
  const int bound = found.error().lower_bound;
  const int iterations = (steps - bound) / (problem.metric == Metric::tiles ? 2 : 1);
  if (iterations > 0 && iterations <= attempt.narrow_gap && !has_patterns(problem)) {
    const SearchLimits limits{bound, steps - 1, attempt.full_work, Clock::duration::max(), true};
    found = co_await deepen(plain_search(problem), limits, cache.search_memory(), turns);
    if (found) co_return std::move(*found);
  }
  if (found.error().lower_bound >= steps) co_return moves;
  co_return Approximate{std::move(moves), found.error().lower_bound};
}

}  // namespace tilepath
