#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "api/input/fields.hpp"
#include "api/output/format.hpp"
#include "tilepath/builder.hpp"
#include "tilepath/puzzle.hpp"
#include "tilepath/records.hpp"

namespace tilepath::api {

/// What stands for {puzzle}: a name, rows x columns, or `auto`.
struct PuzzleName {
  /// Nothing if it is none of these.
  static std::optional<PuzzleName> parse(std::string_view text);
  static PuzzleName of_size(std::size_t rows, std::size_t columns);

  const Puzzle* named = nullptr;
  std::optional<Shape> shape;  ///< Nothing for `auto`.
  bool is_out_of_range = false;
};

/// Of this shape, if there is one.
inline std::optional<Boards> no_boards(std::optional<Shape> shape) {
  return shape ? std::optional(Boards(*shape)) : std::nullopt;
}

/// All that was asked, whether by a request or on the command line.
struct Query {
  /// Throws a Problem if a side is out of range.
  Query(PuzzleName name, std::span<const Field> allowed);

  std::optional<Shape> shape() const { return records.boards.transform(&Boards::shape); }
  bool is_request() const { return lease.has_value(); }

  PuzzleName puzzle;
  Fields fields;
  std::unique_ptr<BoardBuilder> goal_array;  ///< From JSON, in place of the field's text.
  Records records;                           ///< The one board, or the many.
  Format format = Format::json;

  // Only for a request.
  std::optional<http::Lease> lease;
  std::size_t body_size = 0;

  // The command line answers a file in blocks, each with a query of its own.
  std::size_t records_before = 0;
  bool is_last_block = true;
};

/// Sets the query's lease, if it has one. Waits a while for room, and then throws a Problem.
Task<> hold(Query& query, std::size_t bytes, Turns& turns);

inline constexpr std::string_view curl_advice =
    "curl -d @file strips newlines, --data-binary keeps them";

/// For a board that is no board.
http::Problem problem_of(const Fault& fault, std::optional<Shape> shape,
                         std::optional<std::size_t> line = std::nullopt, bool may_be_curl = false);

}  // namespace tilepath::api
