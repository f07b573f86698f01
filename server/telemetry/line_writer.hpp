#pragma once

#include <cstdint>
#include <future>
#include <memory>
#include <string_view>
#include <thread>

namespace tilepath::telemetry {

/// Gathers lines for a thread that writes them to standard output many at a time. Each is written
/// whole, or counted as lost. spdlog's own asynchronous logger wakes a thread for each line, and
/// waits at exit for a pipe that nobody reads.
class LineWriter {
 public:
  LineWriter();
  /// Waits briefly for the reader, and tells standard error how many lines were lost.
  ~LineWriter();

  void add(std::string_view line);
  void count_loss();
  std::uint64_t lost_lines() const;

 private:
  struct Backlog;

  std::shared_ptr<Backlog> backlog_;  // A blocked thread outlives us.
  std::future<void> ended_;
  std::thread thread_;
};

/// A line for standard error, unless that is closed or full.
void tell_operator(std::string_view line);

}  // namespace tilepath::telemetry
