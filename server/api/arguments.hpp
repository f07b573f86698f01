#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "http/message.hpp"
#include "http/problem.hpp"
#include "tilepath/notation.hpp"
#include "tilepath/puzzle.hpp"

namespace tilepath::api {

inline constexpr std::size_t most_batch_boards = 1'000'000;

enum class Field : std::uint8_t { board, boards, goal, moves, tiles, steps, seed };

/// The boards of a batch. In JSON a bad one keeps its place, so that the others can be solved.
struct BoardList {
  struct Bad {
    std::uint32_t good_before;
    Fault fault;
  };

  std::vector<Board> good;
  std::vector<Bad> bad;
  bool is_json = false;
};

/// What a request asks, whether it came as a query, a form, JSON or bare text.
/// Whatever is wrong with it is thrown as a Problem.
class Arguments {
 public:
  /// The operation takes only these fields. A bare body is the first of them.
  Arguments(const http::Request& request, const Puzzle& puzzle,
            std::initializer_list<Field> fields);

  /// The most memory that reading this request can take.
  static std::size_t bytes_to_read(const http::Request& request);

  Shape shape() const { return goal.shape(); }
  bool has(Field field) const { return (given_ & bit(field)) != 0; }
  void require(Field field) const;

  Board board;
  Goal goal;
  BoardList boards;
  std::vector<Move> moves;
  std::vector<Tile> tiles;
  std::optional<int> steps;
  std::string seed;

  // For the readers of each format: first claim a field, and then set it.
  Field claim(std::string_view name);
  Field claim_bare_body();
  void withdraw(Field field) { given_ &= ~bit(field); }
  void set_text(Field field, std::string_view text);
  void set_board(Field field, const std::expected<Board, Fault>& parsed);
  void add_board(const std::expected<Board, Fault>& parsed);
  void add_tile(std::optional<std::uint32_t> tile);

 private:
  static unsigned bit(Field field) { return 1U << static_cast<unsigned>(field); }

  void read_body(const http::Request& request);
  void read_part(std::string_view name, std::string_view content, bool is_file);
  void read_bare_text(const http::Request& request);
  void read_board_file(std::string_view text);

  Field bare_field_;
  unsigned allowed_ = 0;
  unsigned given_ = 0;
};

/// For a bad board or goal.
http::Problem problem_of(Field field, const Fault& fault, Shape shape);

}  // namespace tilepath::api
