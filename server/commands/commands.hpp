#pragma once

#include <optional>
#include <string>

// What the command line can do. Each throws an exception whose message is for the user.
namespace tilepath::commands {

/// The cores that this process may use.
int cores();

struct ServeOptions {
  std::string host = "127.0.0.1";
  int port = 8080;
  std::string log_level = "info";
  std::string cors_origins = "*";
  int threads = cores();
  // In seconds.
  double search_timeout = 10;
  double client_timeout = 30;
  double idle_timeout = 75;     // Longer than the 60 for which load balancers keep a connection.
  double shutdown_timeout = 8;  // Shorter than the 10 after which Docker kills.
};

struct SolveOptions {
  std::string puzzle;
  std::string file = "-";
  std::optional<std::string> goal;
  bool json = false;
};

void serve(const ServeOptions& options);
void healthcheck(const ServeOptions& options);
void solve(const SolveOptions& options);

}  // namespace tilepath::commands
