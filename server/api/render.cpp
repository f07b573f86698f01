#include "api/render.hpp"

#include <format>

#include "tilepath/notation.hpp"

namespace tilepath::api {
namespace {

using namespace std::string_view_literals;

char* put(char* out, std::string_view text) { return out + text.copy(out, text.size()); }

/// Tiles and step counts have at most two digits.
char* put(char* out, int number) {
  *out = static_cast<char>('0' + number / 10);
  out += number < 10 ? 0 : 1;
  *out = static_cast<char>('0' + number % 10);
  return out + 1;
}

/// Lets `write` put up to `room` characters after the text, with no checks between them.
template <typename Write>
void append(std::string& text, std::size_t room, Write write) {
  const std::size_t size = text.size();
  text.resize_and_overwrite(
      size + room, [&](char* data, std::size_t /*size*/) { return write(data + size) - data; });
}

}  // namespace

void append_text(std::string& out, TextStyle style, const Answer& answer) {
  const Moves* moves = std::get_if<Moves>(&answer);
  append(out, Moves::capacity + 1, [&](char* at) {
    if (style == TextStyle::steps) {
      at = moves ? put(at, moves->size()) : put(at, "-1");
    } else {
      at = moves ? write_letters(*moves, at) : put(at, "unsolvable");
    }
    return put(at, "\n");
  });
}

void append_json(std::string& out, const Board& board, const Answer& answer) {
  if (const Moves* moves = std::get_if<Moves>(&answer)) {
    append(out, 64 + 4 * Moves::capacity, [&](char* at) {
      at = put(put(at, R"({"solvable":true,"steps":)"), moves->size());
      at = write_letters(*moves, put(at, R"(,"moves":")"));
      at = put(at, R"(","tiles":[)");
      board.for_each_slid_tile(*moves, [&](Tile tile) { at = put(put(at, tile), ","); });
      return put(moves->size() > 0 ? at - 1 : at, "]}");
    });
  } else if (const auto* unfinished = std::get_if<Unfinished>(&answer)) {
    append_json(out, problem_of(*unfinished));
  } else {
    out += R"({"solvable":false,"reason":"No move changes a board's parity, and this board's )"
           R"(differs from the goal's; swapping any two tiles mends it."})"sv;
  }
}

void append_json(std::string& out, const http::Problem& problem) {
  out.append(R"({"error":)").append(problem.json()).append("}");
}

std::string to_json(const Board& board) {
  std::string out;
  append(out, 3 * max_cells + 1, [&](char* at) {
    for (Cell cell = 0; cell < board.shape().cells(); ++cell) {
      at = put(put(at, cell == 0 ? "[" : ","), board[cell]);
    }
    return put(at, "]");
  });
  return out;
}

http::Problem problem_of(Unfinished search) {
  return {http::Error::search_timeout,
          std::format("the search ran out of time; it proved that at least {} moves are needed",
                      search.lower_bound),
          http::Problem::Figure{"lower_bound", search.lower_bound}};
}

}  // namespace tilepath::api
