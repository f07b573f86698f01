#include "tilepath/replay.hpp"

namespace tilepath {
namespace {

std::optional<Board> after(const Board& board, Move move) { return board.after(move); }

std::optional<Board> after(const Board& board, Tile tile) {
  for (const Move move : all_moves) {
    const auto next = board.after(move);
    if (next && board[next->blank()] == tile) return next;
  }
  return std::nullopt;
}

template <typename Step>
Replay play(const Board& start, std::span<const Step> steps) {
  Replay played{start};
  for (const Step step : steps) {
    const auto next = after(played.board, step);
    if (!next) return {played.board, played.steps, false};
    played.board = *next;
    ++played.steps;
  }
  return played;
}

}  // namespace

Replay replay(const Board& start, std::span<const Move> moves) { return play(start, moves); }
Replay replay(const Board& start, std::span<const Tile> slid_tiles) {
  return play(start, slid_tiles);
}

}  // namespace tilepath
