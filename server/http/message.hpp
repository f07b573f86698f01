#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "http/memory.hpp"
#include "http/series.hpp"

namespace tilepath::http {

struct Head {
  std::string method;
  std::string path;   ///< Decoded.
  std::string query;  ///< As it was sent.
  std::string content_type;
  std::string content_encoding;
  std::string accept;
  std::string if_none_match;
};

struct Request {
  Head head;
  std::string body;
  ClientMemory& memory;  ///< For leases on whatever the answer makes of the body.
};

struct Response {
  int status = 200;
  std::string_view content_type;
  std::string body;
  std::string_view cache_control = "no-store";
  std::vector<std::pair<std::string_view, std::string_view>> headers;
  std::string_view error_code;   ///< For the log.
  std::optional<Series> series;  ///< If set, it stands in for `body`, and outlives the request.
};

/// Where a head leads.
struct Endpoint {
  std::size_t label = 0;  ///< The number of its route in the metrics, or 0 if it has none.
  std::size_t body_limit;
  bool is_probe = false;
  /// Called once. It and the request outlive the task, which may throw a Problem.
  std::move_only_function<Task<Response>(const Request&, Turns&) const> answer;
};

/// What the server serves. It is called from many threads, and refuses a head only by the
/// endpoint's answer.
using Router = std::function<Endpoint(const Head&)>;

}  // namespace tilepath::http
