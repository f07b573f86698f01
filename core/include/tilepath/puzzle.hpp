#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tilepath/goal.hpp"

namespace tilepath {

/// What a line of a text answer holds, as the online judge of that puzzle expects it.
enum class TextStyle : std::uint8_t { steps, moves };

struct Puzzle {
  std::string_view name;
  Goal goal;
  TextStyle text_style;
  int max_steps;  ///< The longest shortest solution, for the default goal.

  constexpr Shape shape() const { return goal.shape(); }
};

inline constexpr std::array puzzles{
    Puzzle{"magicboard", Goal(Board::ordered({2, 4}, 0)), TextStyle::steps, 36},
    Puzzle{"eight", Goal(Board::ordered({3, 3}, 8)), TextStyle::moves, 31},
    Puzzle{"fifteen", Goal(Board::ordered({4, 4}, 15)), TextStyle::moves, 80},
};

inline std::vector<std::string_view> puzzle_names() {
  std::vector<std::string_view> names(puzzles.size());
  std::ranges::transform(puzzles, names.begin(), &Puzzle::name);
  return names;
}

/// Null if there is no such puzzle.
constexpr const Puzzle* find_puzzle(std::string_view name) {
  for (const Puzzle& puzzle : puzzles) {
    if (puzzle.name == name) return &puzzle;
  }
  return nullptr;
}

}  // namespace tilepath
