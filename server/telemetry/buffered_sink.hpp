#pragma once

#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

namespace tilepath::telemetry {

/// Gathers lines for a thread that writes them to standard output many at a time. spdlog's own
/// asynchronous logger wakes a thread for each line, and waits at exit for a pipe that nobody
/// reads.
class BufferedSink : public spdlog::sinks::base_sink<std::mutex> {
 public:
  BufferedSink() {
    std::packaged_task<void()> writer([backlog = backlog_, closed = closing_.get_future()] {
      for (bool last = false; !last;) {
        last = closed.wait_for(write_interval) == std::future_status::ready;
        write_all(backlog->take());
      }
    });
    written_ = writer.get_future();
    writer_ = std::thread(std::move(writer));
  }

  ~BufferedSink() override {
    closing_.set_value();
    if (written_.wait_for(patience_at_exit) == std::future_status::ready) {
      writer_.join();
    } else {
      writer_.detach();
    }
  }

  std::uint64_t dropped_lines() const { return dropped_lines_; }

 protected:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    if (!backlog_->add({line.data(), line.size()})) ++dropped_lines_;
  }

  void flush_() override {}

 private:
  static constexpr std::chrono::milliseconds write_interval{10};
  static constexpr std::chrono::milliseconds patience_at_exit{500};

  class Backlog {
   public:
    bool add(std::string_view line) {
      const std::scoped_lock lock(mutex_);
      if (lines_.size() + line.size() > most_bytes) return false;
      lines_ += line;
      return true;
    }

    /// Valid until the next call. The two buffers take turns, and keep their memory.
    std::string_view take() {
      taken_.clear();
      const std::scoped_lock lock(mutex_);
      taken_.swap(lines_);
      return taken_;
    }

   private:
    static constexpr std::size_t most_bytes = 2 << 20;

    std::mutex mutex_;
    std::string lines_;
    std::string taken_;
  };

  /// Not through stdio, whose lock a blocked writer would still hold at exit.
  static void write_all(std::string_view text) {
    while (!text.empty()) {
      const ssize_t written = write(STDOUT_FILENO, text.data(), text.size());
      if (written < 0 && errno != EINTR) return;
      text.remove_prefix(std::max<ssize_t>(written, 0));
    }
  }

  std::shared_ptr<Backlog> backlog_ = std::make_shared<Backlog>();  // A blocked writer outlives us.
  std::atomic<std::uint64_t> dropped_lines_ = 0;
  std::promise<void> closing_;
  std::future<void> written_;
  std::thread writer_;
};

}  // namespace tilepath::telemetry
