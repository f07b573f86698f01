#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "tilepath/board.hpp"

namespace tilepath {

/// How far a player got. Play ends at the first move or tile that is impossible.
struct Replay {
  int played = 0;  ///< Moves or tiles.
  int steps = 0;
  bool legal = true;
};

/// Makes the moves on the board, and after each step calls `visit` with the last tile that slid.
template <typename Visit>
Replay replay(Board& board, const Moves& moves, Metric metric, Visit visit) {
  // Not by Board::slide(), whose branches would cost more than all else that an answer takes.
  const unsigned columns = board.shape().columns();
  const unsigned cells = board.shape().cells();
  const std::array<unsigned, 4> cell_change{columns, -1U, 1, -columns};
  static constexpr std::array<unsigned, 4> column_change{0, -1U, 1, 0};
  Tile* const tiles = board.large_.empty() ? board.small_.data() : board.large_.data();
  unsigned blank = board.blank();
  unsigned column = blank % columns;

  int played = 0;
  int steps = 0;
  const int size = moves.size();
  const auto make_moves = [&](std::uint64_t word, int end, auto in_slides) {
    for (; played < end; word >>= 2) {
      const unsigned to = blank + cell_change[word & 3];
      column += column_change[word & 3];
      if (to >= cells || column >= columns) return false;
      const Tile slid = tiles[blank] = std::exchange(tiles[to], 0);
      board.blank_ = static_cast<Cell>(blank = to);
      ++played;
      const bool slides_on = in_slides && played < size && moves[played] == moves[played - 1] &&
                             to + cell_change[word & 3] < cells &&
                             column + column_change[word & 3] < columns;
      if (slides_on) continue;
      ++steps;
      visit(slid);
    }
    return true;
  };
  for (int index = 0; played < size; ++index) {
    const int end = std::min(size, played + Moves::per_word);
    const bool is_legal = metric == Metric::tiles
                              ? make_moves(moves.word(index), end, std::false_type())
                              : make_moves(moves.word(index), end, std::true_type());
    if (!is_legal) break;
  }
  return {played, steps, played == size};
}

inline Replay replay(Board& board, const Moves& moves, Metric metric) {
  return replay(board, moves, metric, [](Tile /*slid*/) {});
}

/// Each tile is one step. In slides, it may be any that is in line with the blank.
Replay replay(Board& board, std::span<const Tile> tiles, Metric metric);

}  // namespace tilepath
