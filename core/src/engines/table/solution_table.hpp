#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cache/table_store.hpp"
#include "packed/ranked_board.hpp"
#include "step.hpp"

namespace tilepath {

/// The solution of every solvable board of a small shape, for one metric and one cell of the goal's
/// blank. A reverse breadth-first search from the goal fills it.
class SolutionTable final : public CachedTable {
 public:
  static constexpr int most_cells = 10;

  /// A table, for as long as this is held.
  struct Handle {
    const SolutionTable* operator->() const { return table; }
    explicit operator bool() const { return table != nullptr; }

    const SolutionTable* table = nullptr;
    TableStore::Pin pin;
  };

  static bool suits(Shape shape) { return shape.cells() <= most_cells; }
  /// Whether to answer a board from a table. One of ten cells in tiles is searched so quickly that
  /// its table pays only after thousands.
  static bool pays(TableStore& store, Shape shape, Cell goal_blank, Metric metric) {
    if (shape.cells() != most_cells || metric == Metric::slides) return suits(shape);
    SolutionTable& table = shell(store, shape, goal_blank, metric);
    return table.is_built() || ++table.boards_missed_ > 5000;
  }
  /// Empty unless it is built.
  static Handle find(TableStore& store, const Goal& goal, Metric metric);
  static Task<Handle> load(TableStore& store, const Goal& goal, Metric metric, Turns& turns);

  SolutionTable(Shape shape, Cell goal_blank, Metric metric);

  std::size_t bytes() const override { return boards() * (sizeof(Entry) + sizeof(Queued)); }
  bool is_permanent() const override { return shape_.cells() < most_cells; }

  int steps(RankedBoard board) const { return entries_[index(board)].steps(); }
  Moves solution(RankedBoard board) const {
    const Entry entry = entries_[index(board)];
    if (entry.steps() > Entry::most_moves || metric_ == Metric::slides) return follow(board);
    return Moves::from_word(entry.moves(), entry.steps());
  }
  RankedBoard after(RankedBoard board, Step step) const {
    for (int made = 0; made < step.length; ++made) board = rank_move(board.blank, step.move)(board);
    return board;
  }

  /// Starts to fetch what solution() will read.
  void prefetch(RankedBoard board) const { __builtin_prefetch(&entries_[index(board)]); }

  /// All boards are numbered from 0, the nearer to the goal first.
  RankedBoard board_at(std::size_t number) const { return queue_[number].board(); }
  std::size_t boards_nearer_than(int steps) const { return group_starts_[group(steps)]; }
  int max_steps() const { return static_cast<int>(group_starts_.size() / group(1)) - 1; }

 private:
  using Rank = std::uint32_t;

  struct Queued {
    Queued() = default;
    Queued(std::uint64_t rank, Cell blank) : bits(rank << 4 | blank) {}
    RankedBoard board() const { return {static_cast<Cell>(bits & 15), bits >> 4}; }

    std::uint32_t bits = 0;
  };

  /// The length of a solution and its first 28 moves. All zero until the search gets here.
  ///
  ///     63      62        11  10   9   8   7         0
  ///     [move 28] ...... [move 2] [move 1] [steps + 1]
  struct Entry {
    static constexpr int most_moves = 28;

    int steps() const { return static_cast<int>(bits & 0xff) - 1; }
    std::uint64_t moves() const { return bits >> 8; }
    Entry preceded_by(Step step) const;
    bool is_worse_than(Entry other) const;

    std::uint64_t bits = 0;
  };

  /// What one move from one cell does to a rank. It rotates a few neighbours in the tile order
  /// (none, if it goes sideways), so only their Cantor digits change, and only they decide how.
  struct RankMove {
    RankedBoard operator()(RankedBoard board) const {
      if (changes.empty()) return {to, board.rank};
      const std::uint64_t fraction = board.rank * reciprocal % one;
      return {to, static_cast<Rank>(board.rank + changes[fraction * changes.size() / one])};
    }

    static constexpr std::uint64_t one = 1ULL << 48;  // In fixed point, which spares two divisions.

    Cell to = 0;
    std::uint64_t reciprocal = 0;  // Of the weight of the digit before those that change.
    std::vector<Rank> changes;     // By the value of those digits.
  };

  static SolutionTable& shell(TableStore& store, Shape shape, Cell goal_blank, Metric metric);

  std::size_t boards() const { return shape_.cells() * ranks_per_cell_; }
  /// Ranks 2k and 2k + 1 differ by one swap, so only one of them is solvable.
  std::size_t index(RankedBoard board) const {
    return board.blank * ranks_per_cell_ + board.rank / 2;
  }
  std::size_t group(std::size_t steps, Cell blank = 0, Move first = {}) const {
    return (steps * shape_.cells() + blank) * all_moves.size() + std::to_underlying(first);
  }
  const RankMove& rank_move(Cell from, Move move) const {
    return rank_moves_[from * all_moves.size() + std::to_underlying(move)];
  }

  Task<> build(Turns& turns) override;
  void clear() override;
  void open_group(std::size_t index) { group_starts_.resize(index + 2, group_starts_.back()); }
  Task<RankMove> tabulate(Cell from, Move move, Turns& turns) const;
  Task<> reach(int steps, Cell blank, Step step, Turns& turns);
  template <Metric metric>
  void reach(std::span<const Queued> nearer_boards, Step step);
  Moves follow(RankedBoard board) const;

  Shape shape_;
  Cell goal_blank_;
  Metric metric_;
  std::size_t ranks_per_cell_;
  std::atomic<int> boards_missed_ = 0;
  std::vector<Entry> entries_;
  std::vector<RankMove> rank_moves_;

  // All boards, grouped by distance, the blank's cell and the first move of a shortest solution.
  std::vector<Queued> queue_;
  std::vector<std::size_t> group_starts_;
};

}  // namespace tilepath
