#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>

#include "tilepath/builder.hpp"

/// A plain breadth-first search over strings, which shares no logic with the solver.
/// A board is one byte a cell, 0 for the blank.
class Oracle {
 public:
  Oracle(const std::string& goal, int columns, int max_depth = 1000) : columns_(columns) {
    distances_[goal] = 0;
    for (std::deque<std::string> queue{goal}; !queue.empty(); queue.pop_front()) {
      const int distance = distances_[queue.front()];
      if (distance == max_depth) break;
      for (const char move : std::string("dlru")) {
        const auto next = slide(queue.front(), move);
        if (next && distances_.try_emplace(*next, distance + 1).second) queue.push_back(*next);
      }
    }
  }

  const std::unordered_map<std::string, int>& distances() const { return distances_; }

  /// The alphabetically first move that leads nearer, and where it leads. Not for the goal.
  std::pair<char, std::string> first_step(const std::string& board) const {
    const int distance = distances_.at(board);
    for (const char move : std::string("dlru")) {
      const auto next = distances_.find(slide(board, move).value_or(""));
      if (next != distances_.end() && next->second == distance - 1) return {move, next->first};
    }
    throw std::logic_error("no move leads nearer");
  }

  /// Nothing for a board that the search did not reach.
  std::optional<std::string> solution(std::string board) const {
    if (!distances_.contains(board)) return std::nullopt;
    std::string moves(distances_.at(board), '?');
    for (char& move : moves) std::tie(move, board) = first_step(board);
    return moves;
  }

 private:
  std::optional<std::string> slide(std::string board, char move) const {
    const int blank = static_cast<int>(board.find('\0'));
    int row = blank / columns_;
    int column = blank % columns_;
    if (move == 'd') ++row;
    if (move == 'u') --row;
    if (move == 'r') ++column;
    if (move == 'l') --column;
    const int rows = static_cast<int>(board.size()) / columns_;
    if (row < 0 || row >= rows || column < 0 || column >= columns_) return std::nullopt;
    std::swap(board[blank], board[row * columns_ + column]);
    return board;
  }

  int columns_;
  std::unordered_map<std::string, int> distances_;
};

inline tilepath::Board to_board(tilepath::Shape shape, const std::string& cells) {
  tilepath::BoardBuilder builder(shape);
  for (const unsigned char tile : cells) builder.add(tile);
  return builder.finish().value();
}

inline std::string to_cells(const tilepath::Board& board) {
  std::string cells;
  for (int cell = 0; cell < board.shape().cells(); ++cell) cells += static_cast<char>(board[cell]);
  return cells;
}
