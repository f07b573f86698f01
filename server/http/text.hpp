#pragma once

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilepath::http {

/// Returns what comes before the delimiter, and leaves in `text` what comes after it.
constexpr std::string_view take_until(std::string_view& text, char delimiter) {
  const std::string_view taken = text.substr(0, text.find(delimiter));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

constexpr std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// The items of a list with commas.
inline std::vector<std::string> split_list(std::string_view list) {
  std::vector<std::string> items;
  while (!list.empty()) items.emplace_back(trim(take_until(list, ',')));
  return items;
}

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

constexpr bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

/// Letters, digits and some other characters of ASCII.
struct Alphabet {
  consteval Alphabet(const char* others) {
    for (const char c : std::string_view(others)) has[c] = true;
    for (char c = '0'; c <= '9'; ++c) has[c] = true;
    for (char c = 'A'; c <= 'Z'; ++c) has[c] = has[to_lower(c)] = true;
  }

  std::bitset<256> has;
};

constexpr bool is_word(std::string_view text, const Alphabet& alphabet) {
  return !text.empty() &&
         std::ranges::all_of(text, [&](unsigned char c) { return alphabet.has[c]; });
}

/// Digits alone. A number too large to hold is the largest that can be held.
constexpr std::optional<std::size_t> parse_size(std::string_view text, int base) {
  std::size_t size = SIZE_MAX;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), size, base);
  if (error == std::errc::invalid_argument || end != text.end()) return std::nullopt;
  return size;
}

/// The value of a parameter, as in `text/csv; name="value"`. Empty if there is none.
constexpr std::string_view parameter(std::string_view text, std::string_view name) {
  while (!text.empty()) {
    std::string_view value = take_until(text, ';');
    if (!equals_ignoring_case(trim(take_until(value, '=')), name)) continue;
    value = trim(value);
    return value.starts_with('"') ? value.substr(1, value.find('"', 1) - 1) : value;
  }
  return {};
}

}  // namespace tilepath::http
