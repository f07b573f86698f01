#include "search/search.hpp"

#include <vector>

namespace tilepath {

std::expected<Moves, Unfinished> Search::solve(const Board& board, Cell goal_blank,
                                               const Budget& budget) const {
  const auto distance_home = [&](Tile tile, Cell cell) {
    return shape_.distance(cell, tile <= goal_blank ? tile - 1 : tile);
  };
  std::vector<Move> path;
  unsigned visits = 0;
  bool spent = false;
  const auto descend = [&](this auto& self, const Board& from, int bound, int left) -> bool {
    if (bound == 0) return true;
    if (++visits % 65536 == 0) spent = budget.is_spent();
    for (const Move move : all_moves) {
      const auto to = from.after(move);
      if (spent || !to || (!path.empty() && path.back() == opposite(move))) continue;
      const Tile tile = from[to->blank()];
      const int next = bound + distance_home(tile, from.blank()) - distance_home(tile, to->blank());
      if (next >= left) continue;
      path.push_back(move);
      if (self(*to, next, left - 1)) return true;
      path.pop_back();
    }
    return false;
  };

  int bound = 0;
  for (Cell cell = 0; cell < shape_.cells(); ++cell) {
    if (cell != board.blank()) bound += distance_home(board[cell], cell);
  }
  for (int length = bound; !descend(board, bound, length); length += 2) {
    if (spent) return std::unexpected(Unfinished{length});
    if (budget.on_progress) budget.on_progress(length + 2);
  }
  Moves moves;
  for (const Move move : path) moves.push_back(move);
  return moves;
}

}  // namespace tilepath
