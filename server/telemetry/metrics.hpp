#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "http/status.hpp"
#include "telemetry/counters.hpp"

namespace tilepath::telemetry {

/// Counters for Prometheus. Their labels are fixed at the start, so clients cannot add any.
class Metrics {
 public:
  using Labels = std::vector<std::string_view>;

  Metrics(const Labels& routes, const Labels& puzzles)
      : routes_(routes), puzzles_(puzzles), requests_(routes.size()), boards_(puzzles.size()) {}

  /// Routes and puzzles go by their places in those lists.
  void count_request(std::size_t route, int status, std::chrono::nanoseconds time);
  void count_boards(std::size_t puzzle, std::size_t count) { boards_.at(puzzle).add(0, count); }

  /// Adds a figure that is kept elsewhere, before any other thread uses the metrics. It is a
  /// counter if its name ends in _total, and otherwise a gauge.
  void watch(std::string_view name, std::string_view help, std::function<std::uint64_t()> read) {
    watched_.emplace_back(name, help, std::move(read));
  }

  std::string text() const;

 private:
  static constexpr std::array bucket_seconds{0.0001, 0.001, 0.01, 0.1, 1.0, 10.0};

  struct Requests {
    Counters<http::statuses.size()> by_status;
    Counters<bucket_seconds.size() + 1> by_bucket;
    Counters<1> nanoseconds;
  };

  Labels routes_;
  Labels puzzles_;
  std::vector<Requests> requests_;
  std::vector<Counters<1>> boards_;
  std::vector<std::tuple<std::string_view, std::string_view, std::function<std::uint64_t()>>>
      watched_;
};

}  // namespace tilepath::telemetry
