#pragma once

#include <array>
#include <cassert>
#include <cstdint>

namespace tilepath {

/// Where the blank goes. The order is alphabetical, and breaks ties between shortest solutions.
enum class Move : std::uint8_t { down, left, right, up };

inline constexpr std::array all_moves{Move::down, Move::left, Move::right, Move::up};

constexpr Move opposite(Move move) { return static_cast<Move>(3 - static_cast<int>(move)); }
constexpr char letter(Move move) { return "dlru"[static_cast<int>(move)]; }

/// A solution: two bits a move, the first move lowest.
class Moves {
 public:
  static constexpr int capacity = 96;  // No 4x4 board needs more than 80.

  constexpr Moves() = default;
  /// Up to 32 moves that are already packed. The bits above them must be zero.
  constexpr Moves(std::uint64_t packed, int size) : words_{packed}, size_(size) {}

  constexpr int size() const { return size_; }
  constexpr Move operator[](int index) const { return static_cast<Move>(bits_from(index) & 3); }

  /// The four moves from `index`, a multiple of four, as one byte.
  constexpr std::uint8_t quartet(int index) const { return bits_from(index) & 0xff; }

  constexpr void push_back(Move move) {
    assert(size_ < capacity);
    words_[size_ / 32] |= static_cast<std::uint64_t>(move) << 2 * (size_ % 32);
    ++size_;
  }

  bool operator==(const Moves&) const = default;

 private:
  constexpr std::uint64_t bits_from(unsigned index) const {
    return words_[index / 32] >> 2 * (index % 32);
  }

  std::array<std::uint64_t, capacity / 32> words_{};
  int size_ = 0;
};

}  // namespace tilepath
