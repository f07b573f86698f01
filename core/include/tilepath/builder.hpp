#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <expected>
#include <utility>

#include "tilepath/board.hpp"
#include "tilepath/fault.hpp"

namespace tilepath {

/// Collects tiles and row ends from any source, and is the one judge of whether they form a board.
class BoardBuilder {
 public:
  explicit BoardBuilder(Shape shape) : shape_(shape) {}

  /// Takes any number: finish() reports what is wrong.
  void add(std::uint32_t tile) {
    tiles_ |= Nibbles{tile} << 4 * (count_ % max_cells);
    seen_ |= std::uint64_t{1} << tile % 64;
    largest_ = std::max(largest_, tile);
    ++count_;
  }

  /// Once a row is marked, every row must have the shape's width.
  void end_row() {
    const std::uint32_t width = count_ - row_start_;
    if (odd_width_ == 0 && std::cmp_not_equal(width, shape_.columns())) {
      odd_width_ = width;
    }
    row_start_ = count_;
  }

  Shape shape() const { return shape_; }
  int count() const { return static_cast<int>(count_); }
  std::uint32_t largest() const { return largest_; }

  /// Whether the tiles so far are the first rows of a board.
  bool lacks_only_rows() const;

  bool is_board() const {
    return count() == shape_.cells() && is_permutation() && odd_row_width() == 0;
  }

  std::expected<Board, Fault> finish() const {
    // Diagnosing a copy lets the compiler keep this builder in registers.
    if (!is_board()) return std::unexpected(BoardBuilder(*this).diagnose());
    return Board(shape_, tiles_, blank());
  }

 private:
  bool is_permutation() const {
    return count_ <= max_cells && largest_ < count_ && seen_ + 1 == std::uint64_t{1} << count_;
  }

  /// The width of the first row that has the wrong one, or 0.
  std::uint32_t odd_row_width() const {
    if (row_start_ == 0) return 0;
    BoardBuilder closed = *this;
    closed.end_row();
    return closed.odd_width_;
  }

  /// Subtracting 1 from every nibble sets the top bit of the lowest one that was 0.
  Cell blank() const {
    constexpr Nibbles ones = 0x1111'1111'1111'1111;
    return std::countr_zero((tiles_ - ones) & ~tiles_ & ones << 3) / 4;
  }

  bool is_first_rows() const;
  Fault diagnose() const;
  Fault first_fault() const;

  Nibbles tiles_ = 0;
  std::uint64_t seen_ = 0;
  std::uint32_t largest_ = 0;
  std::uint32_t count_ = 0;
  std::uint32_t row_start_ = 0;
  std::uint32_t odd_width_ = 0;
  Shape shape_;
};

}  // namespace tilepath
