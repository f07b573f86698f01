#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "http/message.hpp"

namespace tilepath::api {

/// Which web pages may read the answers.
class Cors {
 public:
  explicit Cors(std::vector<std::string> origins)
      : origins_(std::move(origins)), is_open_(std::ranges::contains(origins_, "*")) {}

  void add_headers(const http::Request& request, http::Response& response) const {
    auto& headers = response.headers;
    if (!is_open_) headers.emplace_back("Vary", "Origin");
    // The header repeats our own copy of the origin, never the client's text.
    const auto allowed = std::ranges::find(origins_, is_open_ ? "*" : request.origin);
    if (allowed == origins_.end()) return;

    headers.emplace_back("Access-Control-Allow-Origin", *allowed);
    if (response.status >= 400) {
      headers.emplace_back("Access-Control-Expose-Headers", "Allow, Retry-After");
    }
    if (request.method == "OPTIONS") {
      headers.emplace_back("Access-Control-Allow-Methods", "GET, HEAD, POST, OPTIONS");
      headers.emplace_back("Access-Control-Allow-Headers", "Content-Type, Authorization, *");
      headers.emplace_back("Access-Control-Max-Age", "86400");
    }
  }

 private:
  std::vector<std::string> origins_;
  bool is_open_;
};

}  // namespace tilepath::api
