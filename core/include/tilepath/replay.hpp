#pragma once

#include <span>

#include "tilepath/board.hpp"

namespace tilepath {

/// How far a player's steps led. They end at the first that is impossible.
struct Replay {
  Board board;
  int steps = 0;
  bool legal = true;
};

Replay replay(const Board& start, std::span<const Move> moves);
Replay replay(const Board& start, std::span<const Tile> slid_tiles);

}  // namespace tilepath
