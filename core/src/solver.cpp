#include "tilepath/solver.hpp"

#include <algorithm>
#include <thread>

#include "engines/ida/lower_bounds.hpp"
#include "engines/shortest.hpp"
#include "engines/table/solution_table.hpp"
#include "shuffle/limits.hpp"

namespace tilepath {
namespace {

using namespace std::chrono_literals;

constexpr int most_threads = 256;

Effort default_effort(Shape shape, Metric metric) {
  const bool is_small = std::max(shape.rows(), shape.columns()) <= 4;
  return is_small && metric == Metric::tiles ? Effort::exact : Effort::normal;
}

Task<Answer> search_without_table(BoardView board, const Goal& goal, Options options,
                                  TableCache& cache, Turns& turns) {
  const Clock::duration deadline = deadline_of(options, turns);
  if (!goal.is_reachable_from(board)) co_return Unsolvable{};
  if (board == goal.board()) co_return Moves();
  co_await turns.checkpoint();
  const Problem problem{goal.relabel(board), goal.blank(), options.metric};
  co_await turns.checkpoint();

  const Effort effort = options.effort.value_or(default_effort(goal.shape(), options.metric));
  if (effort != Effort::exact) co_return co_await best_effort(problem, effort, cache, turns);
  Shortest found = co_await shortest(problem, {.deadline = deadline}, cache, turns);
  co_return found ? Answer(std::move(*found)) : found.error();
}

/// The longest of all shortest solutions, where the goal's blank is in a corner. Sources are in
/// docs/exact-search.md.
std::optional<int> published_max_steps(const Goal& goal, Metric metric) {
  struct Known {
    Shape shape;
    Metric metric;
    int steps;
  };
  constexpr std::array<Known, 7> known{{{{2, 6}, Metric::tiles, 80},
                                        {{2, 7}, Metric::tiles, 108},
                                        {{2, 8}, Metric::tiles, 140},
                                        {{3, 4}, Metric::tiles, 53},
                                        {{3, 5}, Metric::tiles, 84},
                                        {{4, 4}, Metric::tiles, 80},
                                        {{4, 4}, Metric::slides, 43}}};
  const Shape shape = goal.shape();
  const bool is_in_corner = shape.row(goal.blank()) % (shape.rows() - 1) == 0 &&
                            shape.column(goal.blank()) % (shape.columns() - 1) == 0;
  const auto [fewer, more] = std::ranges::minmax({shape.rows(), shape.columns()});
  for (const Known& entry : known) {
    if (is_in_corner && entry.shape == Shape(fewer, more) && entry.metric == metric)
      return entry.steps;
  }
  return std::nullopt;
}

}  // namespace

Solver::Solver(Shape shape, std::shared_ptr<TableCache> cache)
    : shape_(shape), cache_(std::move(cache)) {
  if (!cache_) throw std::invalid_argument("a solver needs a cache");
}

void Solver::check_shapes(Shape board, const Goal& goal) const {
  if (board != shape_ || goal.shape() != shape_) {
    throw std::invalid_argument("board, goal and solver differ in shape");
  }
}

Answer Solver::solve(BoardView board, const Goal& goal, const Options& options, int threads) const {
  Turns turns;
  Task<Answer> task = search(board, goal, options, turns);
  const auto help = [&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (!turns.help(1ms)) std::this_thread::sleep_for(200us);
    }
  };
  std::vector<std::jthread> helpers;
  for (Turns::State state{}; (state = turns.run(task, 1ms)) != Turns::State::finished;) {
    if (std::ssize(helpers) + 1 < std::min(threads, most_threads) && turns.shared_work()) {
      helpers.emplace_back(help);
    }
    if (state == Turns::State::waiting) std::this_thread::sleep_for(200us);
  }
  return task.result();
}

Task<Answer> Solver::search(BoardView board, const Goal& goal, Options options,
                            Turns& turns) const {
  check_shapes(board.shape(), goal);
  turns.lower_bound.store(0, std::memory_order_relaxed);
  if (!SolutionTable::pays(cache_->tables(), shape_, goal.blank(), options.metric)) {
    co_return co_await search_without_table(board, goal, options, *cache_, turns);
  }
  const RankedBoard ranked = RankedBoard::of(board, goal);
  if (!ranked.is_solvable) co_return Unsolvable{};
  auto table = SolutionTable::find(cache_->tables(), goal, options.metric);
  if (!table) table = co_await SolutionTable::load(cache_->tables(), goal, options.metric, turns);
  co_return table->solution(ranked);
}

std::size_t Solver::look_up(const Boards& boards, std::size_t first, std::size_t last,
                            const Goal& goal, Metric metric,
                            const std::function<void(const Answer&)>& on_answer) const {
  check_shapes(boards.shape(), goal);
  if (!SolutionTable::suits(shape_)) return first;
  const auto table = SolutionTable::find(cache_->tables(), goal, metric);
  if (!table) return first;

  // Ranks a few boards ahead of their lookups, so that the waits for memory overlap.
  std::array<RankedBoard, 32> ahead;  // NOLINT(*-member-init): clearing it would slow a lone board
  const Answer unsolvable = Unsolvable{};
  Answer solved = Moves();
  for (; first < last; first += std::min(last - first, ahead.size())) {
    const std::span batch = std::span(ahead).first(std::min(last - first, ahead.size()));
    for (std::size_t index = first; auto& ranked : batch) {
      ranked = RankedBoard::of(boards[index++], goal);
      table->prefetch(ranked);
    }
    for (const auto& ranked : batch) {
      if (ranked.is_solvable) std::get<Moves>(solved) = table->solution(ranked);
      on_answer(ranked.is_solvable ? solved : unsolvable);
    }
  }
  return first;
}

int Solver::lower_bound(BoardView board, const Goal& goal, Metric metric) const {
  check_shapes(board.shape(), goal);
  return plain_lower_bound(goal.relabel(board), goal.blank(), metric);
}

Task<Distances> Solver::distances(const Goal& goal, Metric metric, Turns& turns) const {
  check_shapes(shape_, goal);
  if (!SolutionTable::suits(shape_)) {
    co_return {published_max_steps(goal, metric), max_searched_shuffle_steps(shape_, metric)};
  }
  const auto table = co_await SolutionTable::load(cache_->tables(), goal, metric, turns);
  Distances distances{table->max_steps(), table->max_steps()};
  for (int steps = 0; steps <= table->max_steps(); ++steps) {
    distances.boards_by_steps.push_back(
        static_cast<int>(table->boards_nearer_than(steps + 1) - table->boards_nearer_than(steps)));
  }
  co_return distances;
}

}  // namespace tilepath
