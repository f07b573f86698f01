#include "http/problem.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <utility>

namespace tilepath::http {
namespace {

struct Meaning {
  int status;
  std::string_view code;
  std::string_view title;
};

constexpr Meaning meaning_of(Error error) {
  using enum Error;
  switch (error) {
    case invalid_board: return {400, "invalid_board", "Invalid board"};
    case invalid_goal: return {400, "invalid_goal", "Invalid goal"};
    case invalid_moves: return {400, "invalid_moves", "Invalid moves"};
    case invalid_request: return {400, "invalid_request", "Invalid request"};
    case not_found: return {404, "not_found", "Not found"};
    case method_not_allowed: return {405, "method_not_allowed", "Method not allowed"};
    case request_timeout: return {408, "request_timeout", "Request timeout"};
    case body_too_large: return {413, "too_large", "Content too large"};
    case target_too_long: return {414, "too_large", "URI too long"};
    case unsupported_media_type: return {415, "unsupported_media_type", "Unsupported media type"};
    case search_timeout: return {422, "search_timeout", "Search timeout"};
    case head_too_large: return {431, "too_large", "Request headers too large"};
    case internal: return {500, "internal", "Internal error"};
    case busy: return {503, "busy", "Busy"};
  }
  std::unreachable();
}

/// Nearly all text needs no escaping, and setting up the serializer costs a tenth of a request.
bool is_plain(std::string_view text) {
  return std::ranges::all_of(text,
                             [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
}

}  // namespace

Problem Problem::out_of_memory() {
  return {Error::busy, "too many large requests are under way: try again shortly"};
}

std::string Problem::json() const {
  const Meaning meaning = meaning_of(error_);
  std::string text = std::format(R"({{"title":"{}","status":{},"detail":{},"code":"{}")",
                                 meaning.title, meaning.status, json_string(what()), meaning.code);
  if (figure_) text += std::format(R"(,"{}":{})", figure_->name, figure_->value);
  return text + '}';
}

Response Problem::response() const {
  Response response{meaning_of(error_).status, "application/problem+json", json() + '\n'};
  if (error_ == Error::busy) response.headers.emplace_back("Retry-After", "1");
  return response;
}

std::string json_string(std::string_view text) {
  if (is_plain(text)) return std::string(1, '"').append(text) + '"';
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool is_utf8(std::string_view text) {
  return is_plain(text) || nlohmann::json::parse(json_string(text)).get<std::string>() == text;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  return std::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace tilepath::http
