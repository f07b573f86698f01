#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "http/message.hpp"

// Where a request ends. cpp-httplib finds that out by blocking reads, and lets ambiguous framing
// through, so it gets each request only once it is whole. All of these throw a Problem.
namespace tilepath::http {

inline constexpr std::size_t head_limit = 16 * kib;

struct Head {
  /// The request line and headers for cpp-httplib, less what the fields below stand for.
  std::string text;
  std::string query;  ///< cpp-httplib would drop its repeated fields, which are errors.
  std::size_t content_length = 0;
  bool chunked = false;
  bool expects_continue = false;
  bool prefers_json = false;
  bool keep_alive = false;
  bool http_1_0 = false;
};

/// Collects one request from the bytes of a connection, however they are cut.
class RequestReader {
 public:
  explicit RequestReader(const Service& service) : service_(service) {}

  /// Consumes what it can of `input`, and returns whether the request is whole.
  /// What it leaves must be offered again, with more.
  bool read(std::string_view& input);

  bool has_head() const { return state_ > State::header; }
  std::size_t bytes_held() const {
    return head_.text.capacity() + head_.query.size() + body_.size();
  }
  const Head& head() const { return head_; }
  const std::string& body() const { return body_; }

 private:
  enum class State : std::uint8_t {
    request_line,
    header,
    content,
    chunk_size,
    chunk_end,
    trailer,
    whole,
  };

  std::optional<std::string_view> take_line(std::string_view& input);
  void read_line(std::string_view line);
  void read_request_line(std::string_view line);
  void read_header(std::string_view line);
  void end_head();
  void read_chunk_size(std::string_view line);
  void expect_content(std::size_t size);
  void read_content(std::string_view& input);

  const Service& service_;
  State state_ = State::request_line;
  Head head_;
  std::string body_;
  std::size_t line_allowance_ = head_limit;
  std::size_t body_limit_ = 0;
  std::size_t content_left_ = 0;
  bool has_length_ = false;
  bool asked_to_close_ = false;
};

}  // namespace tilepath::http
