#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

namespace tilepath {

/// What a search may spend. The default is one thread for as long as it takes.
struct Budget {
  using Clock = std::chrono::steady_clock;

  Clock::time_point deadline = Clock::time_point::max();
  std::stop_token stop;
  int threads = 1;
  /// Hears each new lower bound, on the thread that asked for the search.
  std::function<void(int lower_bound)> on_progress;

  bool is_spent() const { return stop.stop_requested() || Clock::now() >= deadline; }
};

/// A search whose budget ran out. It proved that no solution is shorter than `lower_bound`.
struct Unfinished {
  int lower_bound;

  bool operator==(const Unfinished&) const = default;
};

}  // namespace tilepath
