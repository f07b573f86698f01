#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "cache/table_store.hpp"
#include "engines/ida/depth_first.hpp"
#include "engines/ida/patterns/partition.hpp"

namespace tilepath {

/// The pattern tables that serve one goal of up to 16 cells, and the search in tiles that uses
/// them.
class PatternSet {
 public:
  struct Kind {
    int largest_group;
    std::array<int, 2> lone_tiles;  ///< For each side.
  };

  /// Small tables take milliseconds to build. A large one for the 4x4 takes 23 MB, and one for
  /// eight tiles would take ten times that.
  static constexpr Kind small{5, {}};
  static constexpr Kind large{7, {}};

  static PatternSet& of(TableStore& store, Shape shape, Cell goal_blank, Kind kind);

  PatternSet(TableStore& store, Shape shape, Cell goal_blank, Kind kind);

  bool is_built() const { return std::ranges::all_of(tables_, &CachedTable::is_built); }
  Task<SearchSpace> load(const Board& board, Turns& turns);

  /// Counts a search that does without these tables, and returns how many have.
  std::uint64_t count_miss() { return ++misses_; }

 private:
  TableStore& store_;
  Cell goal_blank_;
  Partitions partitions_;
  std::vector<GroupRanking*> rankings_;
  std::vector<CachedTable*> tables_;  // Each after its ranking.
  std::atomic<std::uint64_t> misses_ = 0;
};

}  // namespace tilepath
