#include "http/framing.hpp"

#include <charconv>
#include <format>

#include "http/problem.hpp"
#include "http/text.hpp"

namespace tilepath::http {
namespace {

Problem malformed(const std::string& detail) { return {Error::invalid_request, detail}; }

/// Digits alone. A number too large to hold is the largest that can be held.
std::optional<std::size_t> parse_size(std::string_view text, int base) {
  std::size_t size = SIZE_MAX;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), size, base);
  if (error == std::errc::invalid_argument || end != text.end()) return std::nullopt;
  return size;
}

/// Over plain text. cpp-httplib would refuse the whole request for an item that it dislikes.
bool prefers_json(std::string_view accept) {
  bool best_is_json = false;
  for (double best = 0; !accept.empty();) {
    std::string_view parameters = take_until(accept, ',');
    const std::string_view type = trim(take_until(parameters, ';'));
    const bool is_json = equals_ignoring_case(type, "application/json");
    double quality = 1;
    if (const std::size_t at = parameters.find("q="); at != std::string_view::npos) {
      std::from_chars(parameters.begin() + at + 2, parameters.end(), quality);
    }
    if (quality > best && (is_json || equals_ignoring_case(type, "text/plain"))) {
      best = quality;
      best_is_json = is_json;
    }
  }
  return best_is_json;
}

}  // namespace

bool RequestReader::read(std::string_view& input) {
  while (state_ != State::whole && !input.empty()) {
    if (state_ == State::content) {
      read_content(input);
    } else if (const auto line = take_line(input)) {
      read_line(*line);
    } else {
      break;
    }
  }
  return state_ == State::whole;
}

std::optional<std::string_view> RequestReader::take_line(std::string_view& input) {
  if (state_ == State::request_line && input.starts_with('\x16')) {
    throw malformed("this port speaks plain HTTP, not TLS");
  }
  const std::size_t end = input.substr(0, line_allowance_).find('\n');
  if (end == std::string_view::npos) {
    if (input.size() < line_allowance_) return std::nullopt;
    if (has_head()) throw malformed("a line between or after the chunks is too long");
    throw Problem(state_ == State::request_line ? Error::target_too_long : Error::head_too_large,
                  std::format("the request line and headers may take {} KiB", head_limit / kib));
  }
  if (end == 0 || input.find('\r') != end - 1) throw malformed("lines must end in CR LF");
  const std::string_view line = input.substr(0, end - 1);
  input.remove_prefix(end + 1);
  line_allowance_ -= end + 1;
  return line;
}

void RequestReader::read_line(std::string_view line) {
  switch (state_) {
    case State::request_line:
      if (!line.empty()) read_request_line(line);
      break;
    case State::header: line.empty() ? end_head() : read_header(line); break;
    case State::chunk_size: read_chunk_size(line); break;
    case State::chunk_end:
      if (!line.empty()) throw malformed("a chunk is longer than its stated size");
      state_ = State::chunk_size;
      break;
    default:
      if (line.empty()) state_ = State::whole;
  }
}

void RequestReader::read_request_line(std::string_view line) {
  const std::string_view method = take_until(line, ' ');
  std::string_view query = take_until(line, ' ');
  const std::string_view path = take_until(query, '?');
  head_.http_1_0 = line == "HTTP/1.0";
  if (!head_.http_1_0 && line != "HTTP/1.1") {
    throw malformed("a request starts with a method, a URL with no spaces, and HTTP/1.1 or 1.0");
  }
  head_.text.reserve(256);
  head_.text.append(method).append(" ").append(path).append(" ").append(line).append("\r\n");
  head_.query = take_until(query, '#');
  body_limit_ = service_.body_limit(path);
  state_ = State::header;
}

void RequestReader::read_header(std::string_view line) {
  std::string_view value = line;
  const std::string_view name = take_until(value, ':');
  value = trim(value);
  if (name.size() == line.size() || name != trim(name)) {
    throw malformed(std::format("{} is no header", excerpt(line)));
  }

  if (equals_ignoring_case(name, "Content-Length")) {
    const auto length = parse_size(value, 10);
    if (!length || has_length_) throw malformed("Content-Length must be one number, given once");
    head_.content_length = *length;
    has_length_ = true;
  } else if (equals_ignoring_case(name, "Transfer-Encoding")) {
    if (!equals_ignoring_case(value, "chunked") || head_.chunked || head_.http_1_0) {
      throw malformed("the only Transfer-Encoding is chunked, given once, in HTTP/1.1");
    }
    head_.chunked = true;
  } else if (equals_ignoring_case(name, "Expect")) {
    head_.expects_continue = !head_.http_1_0 && equals_ignoring_case(value, "100-continue");
  } else if (equals_ignoring_case(name, "Accept")) {
    head_.prefers_json = prefers_json(value);
  } else if (equals_ignoring_case(name, "Connection")) {
    while (!value.empty()) {
      const std::string_view option = trim(take_until(value, ','));
      asked_to_close_ |= equals_ignoring_case(option, "close");
      head_.keep_alive |= equals_ignoring_case(option, "keep-alive");
    }
  } else if (!equals_ignoring_case(name, "Range")) {  // A slice of an answer is of no use.
    head_.text.append(line).append("\r\n");
  }
}

void RequestReader::end_head() {
  if (has_length_ && head_.chunked) {
    throw malformed("Content-Length and Transfer-Encoding exclude each other");
  }
  head_.keep_alive = !asked_to_close_ && (head_.keep_alive || !head_.http_1_0);
  line_allowance_ = head_limit;
  state_ = head_.chunked ? State::chunk_size : State::whole;
  if (head_.content_length > 0) expect_content(head_.content_length);
}

void RequestReader::read_chunk_size(std::string_view line) {
  const auto size = parse_size(trim(take_until(line, ';')), 16);
  if (!size) throw malformed("a chunk must start with its size in hexadecimal");
  line_allowance_ = head_limit;
  state_ = State::trailer;
  if (*size > 0) expect_content(*size);
}

void RequestReader::expect_content(std::size_t size) {
  if (size > body_limit_ - body_.size()) {
    throw Problem(Error::body_too_large,
                  std::format("the body of this request may take {} MiB", body_limit_ / mib));
  }
  content_left_ = size;
  state_ = State::content;
}

void RequestReader::read_content(std::string_view& input) {
  const std::string_view content = input.substr(0, content_left_);
  // A body that proves large gets all its room at once. Untouched pages cost nothing, and growing
  // in steps would copy it and for a moment hold it twice.
  if (body_.size() + content.size() > 64 * kib) {
    body_.reserve(head_.chunked ? body_limit_ : head_.content_length);
  }
  body_ += content;
  input.remove_prefix(content.size());
  content_left_ -= content.size();
  if (content_left_ == 0) state_ = head_.chunked ? State::chunk_end : State::whole;
}

}  // namespace tilepath::http
