#pragma once

#include <cstddef>
#include <iterator>
#include <string_view>

#include "http/problem.hpp"

namespace tilepath::api {

/// Feeds a body to nlohmann_json, which keeps all that it has read since the last string or number
/// and, at an error, quotes it several times over. This bounds how much that can be.
class JsonInput {
 public:
  explicit JsonInput(std::string_view body) : body_(body) {}

  /// To be called at each string and number.
  void note_value() { since_value_ = 0; }
  std::size_t position() const { return position_; }

  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    char operator*() const { return input->body_[input->position_]; }
    Iterator& operator++() {
      input->advance();
      return *this;
    }
    /// Only ever compared with the end.
    bool operator==(const Iterator& /*end*/) const {
      return input->position_ == input->body_.size();
    }

    JsonInput* input;
  };

 private:
  static constexpr std::size_t longest_value = http::mib;
  static constexpr std::size_t padding_starts = 4 * http::kib;
  static constexpr std::string_view white_space = " \t\r\n";

  void advance() {
    const char passed = body_[position_++];
    if (++since_value_ < padding_starts) [[likely]] {
      return;
    }
    if (white_space.contains(passed)) {
      position_ = std::min(body_.find_first_not_of(white_space, position_), body_.size());
    }
    if (since_value_ > longest_value) {
      throw http::Problem(http::Error::body_too_large,
                          "JSON may go on for 1 MiB without ending a string or a number");
    }
  }

  std::string_view body_;
  std::size_t position_ = 0;
  std::size_t since_value_ = 0;
};

}  // namespace tilepath::api
