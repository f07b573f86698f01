#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tilepath::telemetry {

/// Counters for Prometheus. Their labels are fixed at the start, so clients cannot add any.
class Metrics {
 public:
  Metrics(const std::vector<std::string_view>& routes,
          const std::vector<std::string_view>& puzzles);

  void count_request(std::string_view route, int status, std::chrono::nanoseconds time);
  void count_boards(std::string_view puzzle, std::size_t count) { boards_.at(puzzle) += count; }
  void count_connections(int change) { open_connections_ += change; }

  std::string text(std::uint64_t dropped_log_lines) const;

 private:
  using Counter = std::atomic<std::uint64_t>;

  static constexpr std::array bucket_seconds{0.0001, 0.001, 0.01, 0.1, 1.0, 10.0};

  struct Requests {
    std::array<Counter, 600> by_status;
    std::array<Counter, bucket_seconds.size() + 1> by_bucket;
    Counter nanoseconds;
  };

  std::map<std::string_view, Requests> requests_;
  std::map<std::string_view, Counter> boards_;
  std::atomic<int> open_connections_ = 0;
};

}  // namespace tilepath::telemetry
