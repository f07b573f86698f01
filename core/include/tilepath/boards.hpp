#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <stdexcept>
#include <utility>
#include <vector>

#include "tilepath/board.hpp"

namespace tilepath {

/// Many boards of one shape. They lie in blocks, so that growing does not copy them all.
class Boards {
 public:
  explicit Boards(Shape shape)
      : block_bits_(std::bit_width(block_tiles / shape.cells()) - 1), shape_(shape) {}

  Boards(const Boards&) = default;
  Boards& operator=(const Boards&) = default;
  Boards(Boards&& other) noexcept : Boards(other.shape_) { *this = std::move(other); }
  Boards& operator=(Boards&& other) noexcept {
    blocks_ = std::exchange(other.blocks_, {});
    size_ = std::exchange(other.size_, 0);
    block_bits_ = other.block_bits_;
    shape_ = other.shape_;
    return *this;
  }
  ~Boards() = default;

  Shape shape() const { return shape_; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * shape_.cells() * sizeof(Tile); }

  BoardView operator[](std::size_t index) const {
    if (index >= size_) throw std::out_of_range("no such board");
    return {shape_, &blocks_[index >> block_bits_][offset(index)]};
  }

  void push_back(BoardView board) {
    if (board.shape() != shape_) throw std::invalid_argument("the board has another shape");
    append(Board(board).begin());  // It may be one of these, which growing would move.
  }

 private:
  // These two have checked their tiles.
  friend class BoardBuilder;
  friend class CleanBoard;

  static constexpr std::size_t block_tiles = 1 << 15;

  std::size_t per_block() const { return std::size_t{1} << block_bits_; }
  std::size_t offset(std::size_t index) const {
    return (index & (per_block() - 1)) * shape_.cells();
  }

  void append(const Tile* tiles) {
    if (size_ >> block_bits_ == blocks_.size()) blocks_.emplace_back();
    std::vector<Tile>& block = blocks_.back();
    // Filling it at once takes the memory over from another core faster than each board would.
    if (offset(size_) == block.size()) {
      block.resize(std::clamp<std::size_t>(2 * size_, 1, per_block()) * shape_.cells());
    }
    std::copy_n(tiles, shape_.cells(), &block[offset(size_)]);
    ++size_;
  }

  std::vector<std::vector<Tile>> blocks_;
  std::size_t size_ = 0;
  int block_bits_;
  Shape shape_;
};

}  // namespace tilepath
