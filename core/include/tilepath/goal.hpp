#pragma once

#include <cstdint>
#include <optional>

#include "tilepath/board.hpp"
#include "tilepath/ranking.hpp"

namespace tilepath {

/// A board as seen from a goal: its blank, and the Cantor rank of its relabelled tile order.
/// The goal itself has rank 0.
struct Position {
  Cell blank;
  std::uint64_t rank;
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
      place_of_tile_ |= nibble_at(nibble(board.tile_order(), place), place);
    }
  }

  constexpr const Board& board() const { return board_; }
  constexpr Shape shape() const { return board_.shape(); }
  constexpr Cell blank() const { return board_.blank(); }

  /// Of the board's tile order, relabelled.
  constexpr CantorExpansion expand(const Board& board) const {
    if (board.shape() != shape()) throw std::invalid_argument("board and goal differ in shape");
    const int tiles = shape().cells() - 1;
    CantorExpansion expansion(tiles);
    Nibbles order = board.tile_order();
    for (int left = tiles; left > 0; --left, order >>= 4) {
      expansion.add(nibble(place_of_tile_, nibble(order, 0)));
    }
    return expansion;
  }

  /// Nothing if the board cannot reach this goal. Every move swaps two cells and takes the blank
  /// one step, so the permutation to the goal must have the parity of the blank's distance.
  constexpr std::optional<Position> locate(const Board& board) const {
    const CantorExpansion expansion = expand(board);
    // One swap for each inversion, and one for each cell that the blank passes in reading order.
    const unsigned swaps = expansion.inversions() + board.blank() + blank();
    if (swaps % 2 != (odd_cells_ >> board.blank()) % 2) return std::nullopt;
    return Position{board.blank(), expansion.rank()};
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
  Nibbles place_of_tile_ = 0;
  unsigned odd_cells_ = 0;  // A bit for each cell at an odd distance from the goal's blank.
};

}  // namespace tilepath
