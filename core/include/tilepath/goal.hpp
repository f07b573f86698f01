#pragma once

#include <array>
#include <cstdint>

#include "tilepath/board.hpp"
#include "tilepath/ranking.hpp"

namespace tilepath {

/// A board as seen from a goal: its blank, and the Cantor rank of its relabelled tile order.
/// The goal itself has rank 0.
struct Position {
  Cell blank;
  std::uint64_t rank;
  bool solvable = true;
};

/// A board to be reached. Relabelling its tiles 1, 2, 3 ... in reading order changes no solution,
/// so all goals with the blank in one cell share their tables.
class Goal {
 public:
  constexpr explicit Goal(const Board& board) : board_(board) {
    const Shape shape = board.shape();
    for (Cell cell = 0; cell < shape.cells(); ++cell) {
      odd_cells_ |= static_cast<unsigned>(shape.distance(cell, blank()) % 2) << cell;
    }
    for (int place = 0; place < shape.cells() - 1; ++place) {
      place_of_tile_[nibble(board.tile_order(), place)] = static_cast<std::uint8_t>(place);
    }
  }

  constexpr const Board& board() const { return board_; }
  constexpr Shape shape() const { return board_.shape(); }
  constexpr Cell blank() const { return board_.blank(); }

  /// Every move swaps two cells and takes the blank one step. So a board is solvable when the
  /// permutation from it to the goal has the parity of the blank's distance.
  constexpr Position locate(const Board& board) const {
    if (board.shape() != shape()) throw std::invalid_argument("board and goal differ in shape");
    const int tiles = shape().cells() - 1;
    CantorExpansion expansion(tiles);
    Nibbles order = board.tile_order();
    for (int left = tiles; left > 0; --left, order >>= 4) {
      expansion.add(place_of_tile_[nibble(order, 0)]);
    }
    // One swap for each inversion, and one for each cell that the blank passes in reading order.
    const unsigned swaps = expansion.inversions() + board.blank() + blank();
    return {board.blank(), expansion.rank(), swaps % 2 == (odd_cells_ >> board.blank()) % 2};
  }

  /// The board at a position, whether or not it can reach this goal.
  constexpr Board board_at(Position position) const {
    const int count = shape().cells() - 1;
    const Nibbles places = unrank(position.rank, count);
    Nibbles tiles = 0;
    for (int index = 0; index < count; ++index) {
      const Cell cell = index < position.blank ? index : index + 1;
      tiles |= nibble_at(cell, nibble(board_.tile_order(), nibble(places, index)));
    }
    return {shape(), tiles, position.blank};
  }

 private:
  Board board_;
  std::array<std::uint8_t, max_cells> place_of_tile_{};
  unsigned odd_cells_ = 0;  // A bit for each cell at an odd distance from the goal's blank.
};

}  // namespace tilepath
