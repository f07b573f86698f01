#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "http/message.hpp"

namespace tilepath::net {

struct Settings {
  std::string host;
  int port;
  int threads;
  /// The longest stall. A request or an answer also gets this long in all, plus time for its size.
  http::Clock::duration client_timeout;
  http::Clock::duration idle_timeout;
  http::Clock::duration shutdown_timeout;
};

/// Serves until SIGTERM or SIGINT, and then finishes the requests under way.
/// Throws if it cannot listen.
void serve(const Settings& settings, http::Service& service,
           const std::function<void(const std::string& url)>& on_listening);

/// Sends one GET to a server on this machine, and throws with the reason unless it answers 200.
void expect_ok(const std::string& host, int port, const std::string& path);

}  // namespace tilepath::net
