#pragma once

#include <array>
#include <bit>
#include <random>
#include <string>

#include "http/head.hpp"
#include "http/text.hpp"

namespace tilepath::http {

/// The client's own id, or else the trace id of its W3C traceparent, or else a new one.
inline std::string request_id(const Envelope& envelope) {
  static constexpr std::string_view digits = "0123456789abcdef";
  if (envelope.request_id.size() <= 128 && is_word(envelope.request_id, "-_.:+/=@")) {
    return envelope.request_id;
  }

  std::string_view rest = envelope.traceparent;
  const auto take_hex = [&](std::size_t size) {
    const std::string_view part = take_until(rest, '-');
    return part.size() == size && part.find_first_not_of(digits) == std::string::npos ? part : "";
  };
  const auto is_set = [](std::string_view id) { return id.find_first_not_of('0') < id.size(); };
  if (const std::string_view version = take_hex(2); !version.empty() && version != "ff") {
    const std::string_view trace = take_hex(32);
    const bool is_whole = is_set(trace) && is_set(take_hex(16)) && !take_hex(2).empty();
    if (is_whole && (version != "00" || rest.empty())) return std::string(trace);
  }

  thread_local std::mt19937_64 random(std::random_device{}() ^
                                      (std::uint64_t{std::random_device{}()} << 32));
  const std::array bits{random(), random()};
  auto id =
      std::bit_cast<std::array<char, 32>>(std::array{bits[0], bits[0] >> 4, bits[1], bits[1] >> 4});
  for (char& c : id) c = static_cast<char>((c & 15) + ((c & 15) < 10 ? '0' : 'a' - 10));
  return {id.begin(), id.end()};
}

}  // namespace tilepath::http
