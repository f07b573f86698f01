#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>

#include "tilepath/moves.hpp"

namespace tilepath {

using Cell = int;  ///< A place on the board, counted row by row from 0.
using Tile = int;  ///< What stands there. 0 is the blank.

inline constexpr int max_cells = 16;

class Shape {
 public:
  constexpr Shape(int rows, int columns)
      : rows_(static_cast<std::uint8_t>(rows)), columns_(static_cast<std::uint8_t>(columns)) {
    if (rows < 2 || columns < 2 || rows > max_cells / columns) {
      throw std::invalid_argument("a board is at least 2x2 and has at most 16 cells");
    }
  }

  constexpr int rows() const { return rows_; }
  constexpr int columns() const { return columns_; }
  constexpr int cells() const { return rows_ * columns_; }
  constexpr int row(Cell cell) const { return cell / columns_; }
  constexpr int column(Cell cell) const { return cell % columns_; }

  /// The Manhattan distance.
  constexpr int distance(Cell from, Cell to) const {
    const auto gap = [](int a, int b) { return a > b ? a - b : b - a; };
    return gap(row(from), row(to)) + gap(column(from), column(to));
  }

  /// Where a move leads from a cell, unless it leaves the board.
  constexpr std::optional<Cell> neighbour(Cell cell, Move move) const {
    if (move == Move::down && cell + columns_ < cells()) return cell + columns_;
    if (move == Move::left && column(cell) > 0) return cell - 1;
    if (move == Move::right && column(cell) < columns_ - 1) return cell + 1;
    if (move == Move::up && cell >= columns()) return cell - columns_;
    return std::nullopt;
  }

  bool operator==(const Shape&) const = default;

 private:
  std::uint8_t rows_;
  std::uint8_t columns_;
};

/// Up to sixteen numbers below 16, four bits each, the first lowest:
///
///     1 2 3
///     4 0 5   is   0x687504321
///     7 8 6
using Nibbles = std::uint64_t;

constexpr int nibble(Nibbles nibbles, int index) {
  return static_cast<int>(nibbles >> 4 * index & 15);
}
constexpr Nibbles nibble_at(int index, int value) {
  return static_cast<Nibbles>(value) << 4 * index;
}
constexpr Nibbles without_nibble(Nibbles nibbles, int index) {
  const Nibbles before = nibble_at(index, 1) - 1;
  return (nibbles & before) | (nibbles >> 4 & ~before);
}

/// Holds each tile of its shape exactly once. BoardBuilder and parse_board make one from input.
class Board {
 public:
  /// The tiles 1, 2, 3 ... in reading order, around a blank at the given cell.
  static constexpr Board ordered(Shape shape, Cell blank) {
    if (blank < 0 || blank >= shape.cells()) throw std::out_of_range("no such cell");
    Nibbles tiles = 0;
    for (Cell cell = 0; cell < shape.cells(); ++cell) {
      if (cell != blank) tiles |= nibble_at(cell, cell < blank ? cell + 1 : cell);
    }
    return {shape, tiles, blank};
  }

  constexpr Shape shape() const { return shape_; }
  constexpr Cell blank() const { return blank_; }
  constexpr Tile operator[](Cell cell) const { return nibble(tiles_, cell); }

  /// The tiles in reading order, without the blank.
  constexpr Nibbles tile_order() const { return without_nibble(tiles_, blank_); }

  /// The board after a move, unless the blank would leave it.
  constexpr std::optional<Board> after(Move move) const {
    const auto to = shape_.neighbour(blank_, move);
    if (!to) return std::nullopt;
    return with_blank_at(*to);
  }

  /// Calls `visit` with the tile that each move slides. The moves must all be possible.
  template <typename Visit>
  constexpr void for_each_slid_tile(const Moves& moves, Visit visit) const {
    const std::array offsets{shape_.columns(), -1, 1, -shape_.columns()};
    Board board = *this;
    for (int index = 0; index < moves.size(); ++index) {
      const Cell to = board.blank_ + offsets[static_cast<int>(moves[index])];
      visit(board[to]);
      board = board.with_blank_at(to);
    }
  }

  bool operator==(const Board&) const = default;

 private:
  friend class BoardBuilder;
  friend class Goal;

  constexpr Board(Shape shape, Nibbles tiles, Cell blank)
      : tiles_(tiles), shape_(shape), blank_(static_cast<std::uint8_t>(blank)) {}

  constexpr Board with_blank_at(Cell cell) const {
    const Tile tile = (*this)[cell];
    return {shape_, tiles_ - nibble_at(cell, tile) + nibble_at(blank_, tile), cell};
  }

  Nibbles tiles_;
  Shape shape_;
  std::uint8_t blank_;
};

}  // namespace tilepath
