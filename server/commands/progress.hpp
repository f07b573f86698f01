#pragma once

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <print>
#include <thread>

namespace tilepath::commands {

/// A line on the terminal that says how a search is going, once it has taken a while.
class Progress {
 public:
  Progress() {
    if (isatty(STDERR_FILENO) == 0) return;
    ticker_ = std::jthread([this](const std::stop_token& stop) { tick(stop); });
  }

  void note_bound(int lower_bound) {
    const std::scoped_lock lock(mutex_);
    lower_bound_ = lower_bound;
  }

  /// Takes the line off the terminal while `print` writes an answer there.
  template <typename Print>
  void note_answer(Print print) {
    const std::scoped_lock lock(mutex_);
    erase();
    ++answered_;
    lower_bound_ = 0;
    print();
  }

 private:
  void tick(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    std::condition_variable_any never_notified;
    std::unique_lock lock(mutex_);
    while (!never_notified.wait_for(lock, stop, 300ms, [&] { return stop.stop_requested(); })) {
      std::print(stderr, "\r\x1b[Ksearching for {:.0f} s, {} answered{}",
                 (std::chrono::steady_clock::now() - start) / 1.0s, answered_,
                 lower_bound_ > 0 ? std::format(", at least {} moves", lower_bound_) : "");
      is_shown_ = true;
    }
    erase();
  }

  void erase() {
    if (std::exchange(is_shown_, false)) std::print(stderr, "\r\x1b[K");
  }

  std::mutex mutex_;
  std::size_t answered_ = 0;
  int lower_bound_ = 0;
  bool is_shown_ = false;
  std::jthread ticker_;
};

}  // namespace tilepath::commands
