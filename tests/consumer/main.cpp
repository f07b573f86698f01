// Prints the moves that solve the 3x3 board in its argument.
#include <iostream>
#include <tilepath/notation.hpp>
#include <tilepath/puzzle.hpp>
#include <tilepath/solver.hpp>
#include <variant>

int main(int argc, char** argv) {
  const tilepath::Puzzle& eight = *tilepath::find_puzzle("eight");
  const auto board = tilepath::parse_board(eight.shape(), argc > 1 ? argv[1] : "");
  if (!board) {
    std::cerr << tilepath::describe(board.error(), eight.shape()) << '\n';
    return 1;
  }
  const tilepath::Answer answer = tilepath::Solver(eight.shape()).solve(*board, eight.goal);
  const auto* moves = std::get_if<tilepath::Moves>(&answer);
  std::cout << (moves != nullptr ? tilepath::to_string(*moves) : "unsolvable") << '\n';
}
