#include <malloc.h>

#include <algorithm>
#include <csignal>
#include <print>
#include <thread>

#include "api/service.hpp"
#include "commands/commands.hpp"
#include "http/text.hpp"
#include "net/server.hpp"

namespace tilepath::commands {
namespace {

http::Clock::duration seconds(double count) {
  return std::chrono::duration_cast<http::Clock::duration>(std::chrono::duration<double>(count));
}

}  // namespace

int cores() { return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8); }

void serve(const ServeOptions& options) {
  // Left to itself, glibc raises this threshold and then keeps freed batches, thread by thread.
  mallopt(M_MMAP_THRESHOLD, 512 * http::kib);  // NOLINT(concurrency-mt-unsafe): no threads yet
  std::ignore = std::signal(SIGPIPE, SIG_IGN);

  constexpr int most_search_threads = 4;  // Each takes memory, in each search that runs.

  telemetry::Log log(options.log_level);
  api::Service service({http::split_list(options.cors_origins), seconds(options.search_timeout),
                        std::min(options.threads, most_search_threads)},
                       log);
  net::serve({options.host, options.port, options.threads, seconds(options.client_timeout),
              seconds(options.idle_timeout), seconds(options.shutdown_timeout)},
             service, [](const std::string& url) {
               std::println(stderr, "tilepath is listening on {}", url);
             });
}

void healthcheck(const ServeOptions& options) {
  net::expect_ok(options.host, options.port, "/healthz");
}

}  // namespace tilepath::commands
