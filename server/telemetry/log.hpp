#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "http/message.hpp"

namespace spdlog {
class logger;
}

namespace tilepath::telemetry {

class BufferedSink;

/// Lines on standard output: readable on a terminal, and otherwise JSON. It never makes its
/// caller wait for the reader, and drops lines rather than pile them up.
class Log {
 public:
  explicit Log(const std::string& level);

  void access(const http::Record& record);
  void warn(std::string_view message);
  void error(std::string_view message);
  std::uint64_t dropped_lines() const;

 private:
  std::string message_field(std::string_view message) const;

  bool is_json_;
  std::shared_ptr<BufferedSink> sink_;
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace tilepath::telemetry
