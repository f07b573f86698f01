#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "tilepath/builder.hpp"

namespace tilepath {

/// Whether "12" is the tiles 1 and 2, or the tile 12.
enum class Digits : std::uint8_t { apart, together };

/// Splits one line of text into tiles and row ends.
class Line {
 public:
  static constexpr std::string_view blank_symbols = "xX_*.";

  /// `rows` and `brackets` are what earlier lines left unfinished.
  Line(const BoardBuilder& rows, int brackets) : tiles(rows), open_brackets(brackets) {}

  /// Reads up to the first line end or fault, and returns how many bytes came before it.
  template <Digits digits>
  std::size_t scan(std::string_view text, Shape shape) {
    std::size_t at = 0;
    while (at < text.size()) {
      const std::uint8_t kind = kind_of(text[at]);
      if (kind == separator) {
        ++at;
      } else if (kind <= blank && (digits == Digits::apart || kind == blank)) {
        tiles.add(kind % blank);
        ++at;
      } else if (kind < blank) {
        std::uint32_t number = 0;
        for (; at < text.size() && kind_of(text[at]) < blank; ++at) {
          number = std::min(number * 10 + kind_of(text[at]), Fault::largest_value);
        }
        tiles.add(number);
      } else if (kind == line_end) {
        break;
      } else if (const std::size_t size = scan_other(text.substr(at), shape); size > 0) {
        at += size;
      } else {
        stray = true;
        break;
      }
    }
    return at;
  }

  BoardBuilder tiles;
  int open_brackets;
  bool stray = false;  ///< The scan stopped at a character that is not understood.

 private:
  // The kinds of byte. Below these, a digit is its own kind.
  static constexpr std::uint8_t blank = 16;
  static constexpr std::uint8_t separator = 17;
  static constexpr std::uint8_t line_end = 18;
  static constexpr std::uint8_t other = 19;

  static constexpr auto kinds = [] {
    std::array<std::uint8_t, 256> table{};
    table.fill(other);
    for (std::uint8_t digit = 0; digit < 10; ++digit) table['0' + digit] = digit;
    for (const unsigned char byte : blank_symbols) table[byte] = blank;
    for (const unsigned char byte : std::string_view(" \t\v\f,;|\"'")) table[byte] = separator;
    table['\n'] = table['\r'] = line_end;
    return table;
  }();

  static std::uint8_t kind_of(char byte) { return kinds[static_cast<unsigned char>(byte)]; }

  /// What comes with text that was saved by Windows or pasted from a web page: the byte order
  /// mark, the full-width comma, curly quotes, and Unicode's spaces.
  static constexpr auto wide_separators = std::to_array<std::string_view>(
      {"\ufeff", "\uff0c", "\u2018", "\u2019", "\u201c", "\u201d", "\u00a0", "\u3000", "\u2002",
       "\u2003", "\u2007", "\u2009", "\u200b", "\u202f"});

  /// The size of the mark, comment or wide separator that `text` starts with, or 0.
  std::size_t scan_other(std::string_view text, Shape shape) {
    switch (text.front()) {
      case '#': return std::min(text.find_first_of("\r\n"), text.size());
      case '/':
        if (tiles.count() != shape.cells()) tiles.end_row();
        return 1;
      case '[':
      case '(':
      case '{': open_brackets = std::min(open_brackets + 1, max_cells); return 1;
      case ']':
      case ')':
      case '}':
        if (open_brackets > 1) tiles.end_row();
        open_brackets = std::max(open_brackets - 1, 0);
        return 1;
      default:
        for (const std::string_view wide : wide_separators) {
          if (text.starts_with(wide)) return wide.size();
        }
        return 0;
    }
  }
};

}  // namespace tilepath
