#pragma once

#include <cmath>
#include <cstdint>
#include <format>
#include <nlohmann/json.hpp>
#include <string_view>

#include "api/input/fields.hpp"
#include "tilepath/fault.hpp"

namespace tilepath::api {

/// Steps through a JSON text with nlohmann_json's lexer. That is no public part of it, but its
/// parsers cannot pause, and a batch takes too long to read in one turn. Whatever is wrong with the
/// text is thrown as a Problem.
class JsonCursor {
 public:
  /// A whole number is 0, 1, 2 ..., which may be written as 2.0.
  enum class Kind : std::uint8_t { null, boolean, whole, other_number, string, array, object };

  /// Stands at the text's one value. `offset` is where the text starts in its file.
  explicit JsonCursor(std::string_view text, std::size_t offset = 0)
      : input_{text}, lexer_(Reader{&input_}), offset_(offset) {
    start_value(scan());
  }
  JsonCursor(const JsonCursor&) = delete;
  JsonCursor& operator=(const JsonCursor&) = delete;

  Kind kind() const { return kind_; }

  /// Of a string or a number, until the next step.
  std::string_view text() { return lexer_.get_string(); }

  /// 0 for any other kind.
  std::uint64_t whole_number() const {
    if (kind_ != Kind::whole) return 0;
    if (token_ == Token::value_unsigned) return lexer_.get_number_unsigned();
    return static_cast<std::uint64_t>(std::min(lexer_.get_number_float(), 1e18));
  }

  /// In an array, goes to its next element or else past its end.
  bool next_element() {
    if (!next_item(Token::end_array)) return false;
    start_value(token_);
    return true;
  }

  /// In an object, goes to the value of its next member or else past its end.
  bool next_member(std::string& name) {
    if (!next_item(Token::end_object)) return false;
    expect(token_ == Token::value_string);
    name = text();
    expect(scan() == Token::name_separator);
    start_value(scan());
    return true;
  }

  /// Passes the value at which it stands.
  void skip() {
    if (kind_ == Kind::array) {
      while (next_element()) skip();
    } else if (kind_ == Kind::object) {
      for (std::string name; next_member(name);) skip();
    }
  }

  /// The lexer takes a zero byte for the end too.
  void expect_end() { expect(scan() == Token::end_of_input && input_.has_ended); }

 private:
  static constexpr int deepest = 8;

  /// The lexer keeps all that it has read since the last string or number, twice over.
  struct Input {
    static constexpr std::size_t longest_value = 10 * http::mib;
    static constexpr std::size_t padding_starts = 4 * http::kib;

    int next() {
      if (position >= next_check && !check()) [[unlikely]] {
        return EOF;
      }
      return static_cast<unsigned char>(text[position++]);
    }

    /// False at the end.
    [[gnu::noinline]] bool check() {
      has_ended = position == text.size();
      if (!has_ended && position - value_end > padding_starts) pass_padding();
      next_check = std::min(text.size(), value_end + padding_starts);
      return !has_ended;
    }

    void pass_padding() {
      if (position - value_end > longest_value) {
        throw http::Problem(http::Error::body_too_large,
                            "JSON may go on for 10 MiB without ending a string or a number");
      }
      const std::size_t after = std::min(text.find_first_not_of(" \t\r\n", position), text.size());
      if (after - position < 2) return;
      value_end += after - 1 - position;
      position = after - 1;
    }

    std::string_view text;
    std::size_t position = 0;
    std::size_t value_end = 0;
    std::size_t next_check = 0;
    bool has_ended = false;
  };

  struct Reader {
    using char_type = char;
    int get_character() const { return input->next(); }

    Input* input;
  };

  using Lexer = nlohmann::detail::lexer<nlohmann::json, Reader>;
  using Token = Lexer::token_type;

  /// One copy of the lexer, which would otherwise make a call for each character.
  [[gnu::flatten, gnu::noinline]] Token scan() { return token_ = lexer_.scan(); }

  void expect(bool is_valid) const {
    if (!is_valid) refuse();
  }

  [[noreturn]] void refuse() const {
    if (input_.text.contains('\0')) throw invalid_request(describe({Fault::Kind::utf16}, {}));
    throw invalid_request(
        std::format("this is not valid JSON, near byte {}", offset_ + input_.position));
  }

  bool next_item(Token end) {
    const bool is_first = std::exchange(has_just_opened_, false);
    if (scan() == end) {
      --depth_;
      return false;
    }
    if (!is_first) {
      expect(token_ == Token::value_separator);
      scan();
    }
    return true;
  }

  Kind kind_of(Token token) const {
    switch (token) {
      case Token::literal_null: return Kind::null;
      case Token::literal_true:
      case Token::literal_false: return Kind::boolean;
      case Token::value_unsigned: return Kind::whole;
      case Token::value_integer: return Kind::other_number;
      case Token::value_float: {
        const double real = lexer_.get_number_float();
        expect(std::isfinite(real));
        return real >= 0 && real == std::floor(real) ? Kind::whole : Kind::other_number;
      }
      case Token::value_string: return Kind::string;
      case Token::begin_array: return Kind::array;
      case Token::begin_object: return Kind::object;
      default: refuse();
    }
  }

  void start_value(Token token) {
    kind_ = kind_of(token);
    if (kind_ >= Kind::array) {
      has_just_opened_ = true;
      if (++depth_ > deepest) throw invalid_request("JSON may be nested 8 deep");
    } else if (kind_ >= Kind::whole) {
      input_.value_end = input_.position;
    }
  }

  Input input_;
  Lexer lexer_;
  std::size_t offset_;
  Token token_{};
  Kind kind_{};
  int depth_ = 0;
  bool has_just_opened_ = false;
};

}  // namespace tilepath::api
