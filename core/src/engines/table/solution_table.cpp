#include "engines/table/solution_table.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

namespace tilepath {
namespace {

/// Shapes that have a table have sides of 2 to 5, and fewer than 16 cells.
std::atomic<const SolutionTable*>& shortcut(TableStore& store, const Goal& goal, Metric metric) {
  const int sides = (goal.shape().rows() - 2) * 4 + goal.shape().columns() - 2;
  return store.shortcuts[(sides * 16 + goal.blank()) * 2 + (metric == Metric::tiles ? 0 : 1)];
}

}  // namespace

SolutionTable& SolutionTable::shell(TableStore& store, Shape shape, Cell goal_blank,
                                    Metric metric) {
  return store.shell<SolutionTable>(
      {shape.rows(), shape.columns(), goal_blank, std::to_underlying(metric)}, shape, goal_blank,
      metric);
}

SolutionTable::Handle SolutionTable::find(TableStore& store, const Goal& goal, Metric metric) {
  if (const SolutionTable* table = shortcut(store, goal, metric)) return {table};
  SolutionTable& table = shell(store, goal.shape(), goal.blank(), metric);
  TableStore::Pin pin = store.find(std::array<CachedTable*, 1>{&table});
  return {pin ? &table : nullptr, std::move(pin)};
}

Task<SolutionTable::Handle> SolutionTable::load(TableStore& store, const Goal& goal, Metric metric,
                                                Turns& turns) {
  if (const SolutionTable* table = shortcut(store, goal, metric)) co_return {table};
  SolutionTable& table = shell(store, goal.shape(), goal.blank(), metric);
  const std::array<CachedTable*, 1> tables{&table};
  TableStore::Pin pin = co_await store.load(tables, turns);
  if (table.is_permanent()) shortcut(store, goal, metric) = &table;
  co_return {&table, std::move(pin)};
}

SolutionTable::SolutionTable(Shape shape, Cell goal_blank, Metric metric)
    : shape_(shape),
      goal_blank_(goal_blank),
      metric_(metric),
      ranks_per_cell_(factorial(shape.cells() - 1) / 2) {}

SolutionTable::Entry SolutionTable::Entry::preceded_by(Step step) const {
  std::uint64_t word = moves();
  for (int made = 0; made < step.length; ++made) word = word << 2 | std::to_underlying(step.move);
  return {word << 8 | ((bits & 0xff) + 1)};
}

/// Whether it is as long, but later in the alphabet. The first move that differs decides.
bool SolutionTable::Entry::is_worse_than(Entry other) const {
  const int shift = std::countr_zero(bits ^ other.bits) & 62;
  return steps() == other.steps() && (bits >> shift & 3) > (other.bits >> shift & 3);
}

Task<> SolutionTable::build(Turns& turns) {
  for (Cell cell = 0; cell < shape_.cells(); ++cell) {
    for (const Move move : all_moves) rank_moves_.push_back(co_await tabulate(cell, move, turns));
  }
  co_await grow(entries_, boards(), turns);
  co_await grow(queue_, boards() + 1, turns);  // reach() writes one past those that it keeps.
  entries_[index({goal_blank_, 0})] = {1};
  queue_.front() = Queued(0, goal_blank_);
  group_starts_.assign(group(0, goal_blank_) + 1, 0);
  group_starts_.resize(group(1) + 1, 1);

  for (int steps = 1; group_starts_.back() < boards(); ++steps) {
    for (Cell blank = 0; blank < shape_.cells(); ++blank) {
      for (const Step step : steps_from(shape_, blank, metric_)) {
        open_group(group(steps, blank, step.move));
        co_await reach(steps, blank, step, turns);
      }
    }
    open_group(group(steps + 1) - 1);
  }
}

void SolutionTable::clear() {
  release(entries_, rank_moves_, queue_, group_starts_);
  boards_missed_ = 0;
}

Task<SolutionTable::RankMove> SolutionTable::tabulate(Cell from, Move move, Turns& turns) const {
  RankMove result{.to = shape_.neighbour(from, move).value_or(from)};
  if (result.to == from || !is_vertical(move)) co_return result;

  // The tile passes from one end of the window to the other.
  const int first = std::min(from, result.to);
  const int last = first + shape_.columns() - 1;
  const auto [before, after] = move == Move::up ? std::pair(first, last) : std::pair(last, first);
  const int tiles = shape_.cells() - 1;
  const Rank window_end = factorial(tiles - first);
  const Rank window_unit = factorial(tiles - last - 1);
  result.reciprocal = RankMove::one / window_end + 1;
  for (Rank rank = 0; rank < window_end; rank += window_unit) {
    const Nibbles order = unrank(rank, tiles);
    const Nibbles moved = with_nibble(without_nibble(order, before), after, nibble(order, before));
    result.changes.push_back(rank_of(moved, tiles) - rank);
    if (result.changes.size() % 1024 == 0) co_await turns.checkpoint();
  }
  co_return result;
}

/// Finds the boards at this distance, with the blank in this cell, that start with this step.
Task<> SolutionTable::reach(int steps, Cell blank, Step step, Turns& turns) {
  const Cell nearer_blank = blank + step.length * stride(shape_, step.move);
  for (const Move next : all_moves) {
    const bool is_detour = metric_ == Metric::tiles ? next == opposite(step.move)
                                                    : is_vertical(next) == is_vertical(step.move);
    if (is_detour && steps > 1) continue;
    const std::size_t index = group(steps - 1, nearer_blank, next);
    const std::span nearer(&queue_[group_starts_[index]], &queue_[group_starts_[index + 1]]);
    for (const auto& some : nearer | std::views::chunk(4096)) {
      if (metric_ == Metric::tiles) {
        reach<Metric::tiles>(some, step);
      } else {
        reach<Metric::slides>(some, step);
      }
      co_await turns.checkpoint();
    }
  }
}

/// In tiles the steps come in alphabetical order, so the first to arrive stays. In slides the
/// letter after a step matters too: "ld" comes before "ll", and "lu" after it.
template <Metric metric>
void SolutionTable::reach(std::span<const Queued> nearer_boards, Step step) {
  if constexpr (metric == Metric::tiles) step.length = 1;  // Spares the compiler two loops.
  const Cell nearer_blank = nearer_boards.front().board().blank;
  const Cell blank = after({nearer_blank, 0}, step.reversed()).blank;
  // Found once, since to the compiler each store below might change them.
  const RankMove& move_back = rank_move(nearer_blank, opposite(step.move));
  const Entry* nearer_entries = &entries_[index({nearer_blank, 0})];
  Entry* entries = &entries_[index({blank, 0})];
  std::size_t end = group_starts_.back();
  for (const Queued queued : nearer_boards) {
    const RankedBoard nearer = queued.board();
    const std::uint64_t rank =
        (step.length == 1 ? move_back(nearer) : after(nearer, step.reversed())).rank;
    const Entry found = nearer_entries[nearer.rank / 2].preceded_by(step);
    // No branch here: whether a board is new is a coin toss to the processor.
    Entry& entry = entries[rank / 2];
    const std::uint64_t is_new = entry.bits == 0 ? 1 : 0;
    entry.bits |= found.bits * is_new;
    if (metric == Metric::slides && entry.is_worse_than(found)) entry = found;
    queue_[end] = Queued(rank, blank);
    end += is_new;
  }
  group_starts_.back() = end;
}

/// Makes most of the moves that an entry holds, and takes the rest from the entry that they lead
/// to. It stops only where a slide ends, and a slide has at most four moves.
Moves SolutionTable::follow(RankedBoard board) const {
  const auto is_goal = [&] { return board.rank == 0 && board.blank == goal_blank_; };
  Moves moves;
  while (!is_goal()) {
    std::uint64_t word = entries_[index(board)].moves();
    for (int made = 1; !is_goal(); ++made, word >>= 2) {
      const auto move = static_cast<Move>(word & 3);
      moves.push_back(move);
      board = after(board, {move});
      if (made >= Entry::most_moves - 4 && (word >> 2 & 3) != (word & 3)) break;
    }
  }
  return moves;
}

}  // namespace tilepath
