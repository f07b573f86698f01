#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "http/problem.hpp"

namespace tilepath::api {

using http::invalid_request;

enum class Field : std::uint8_t {
  board,
  boards,
  games,
  moves,
  tiles,
  goal,
  effort,
  metric,
  letters,
  include,
  format,
  steps,
  min_steps,
  max_steps,
  count,
  seed,
};

/// A field has one name and one meaning in a query, a body and on the command line.
struct FieldInfo {
  std::string_view name;
  std::string_view help;
  std::string_view values;  ///< A placeholder, or the choices in the order of their enumeration.
  bool is_list = false;     ///< Its values have commas between them, and it may be repeated.
};

/// In the order of Field.
inline constexpr auto field_table = std::to_array<FieldInfo>({
    {"board", "The board that one game starts from", "BOARD"},
    {"boards"},
    {"games"},
    {"moves", "Its moves, as in rrd, R2D or Right Right Down", "MOVES"},
    {"tiles", "Or the tiles that slide", "TILES", true},
    {"goal", "The board to reach, or blank-last, blank-first or snail", "BOARD"},
    {"effort", "How hard to look for a short solution", "fast,normal,high,exact"},
    {"metric", "Whether a step moves one tile or pushes a line of them", "tiles,slides"},
    {"letters", "Whose motion d, l, r and u name", "blank,tile"},
    {"include", "More about each board, with commas", "states,next,solutions", true},
    {"format", "How to write the answers", "moves,steps,csv,json,jsonl"},
    {"steps", "The exact length of the shortest solution", "N"},
    {"min_steps", "Or its least length", "N"},
    {"max_steps", "And its greatest", "N"},
    {"count", "How many different boards", "N"},
    {"seed", "Any text: it gives the same boards for good", "TEXT"},
});

constexpr const FieldInfo& info(Field field) { return field_table.at(std::to_underlying(field)); }

/// The fields that were given, as text. Whatever is wrong with them is thrown as a Problem.
class Fields {
 public:
  explicit Fields(std::span<const Field> allowed) : allowed_(allowed) {}

  /// The field that a bare body or a file stands for: `board`, `boards` or `games`.
  Field subject() const { return allowed_.front(); }
  bool takes_many() const { return subject() != Field::board; }

  bool has(Field field) const { return texts_.contains(field); }

  /// The field of that name, which must be allowed, and new unless it is a list.
  Field claim(std::string_view name) const;
  void set(Field field, std::string_view text);

  void require(Field field) const { std::ignore = text(field); }
  /// It must have been given.
  const std::string& text(Field field) const;
  std::string take(Field field);

  /// A whole number. Any that is too large for an int is the largest.
  std::optional<int> number(Field field) const;

  template <typename Enumeration>
  std::optional<Enumeration> choice(Field field) const {
    if (!has(field)) return std::nullopt;
    return static_cast<Enumeration>(index_of_choice(field, text(field)));
  }

  /// Whether a list names this choice.
  bool lists(Field field, std::string_view choice) const;

 private:
  static int index_of_choice(Field field, std::string_view word);

  std::span<const Field> allowed_;
  std::map<Field, std::string> texts_;
};

/// The field `include`.
struct Include {
  explicit Include(const Fields& fields)
      : states(fields.lists(Field::include, "states")),
        next(fields.lists(Field::include, "next")),
        solutions(fields.lists(Field::include, "solutions")) {}

  bool is_empty() const { return !states && !next && !solutions; }

  bool states;
  bool next;
  bool solutions;
};

}  // namespace tilepath::api
