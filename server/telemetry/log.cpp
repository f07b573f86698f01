#include "telemetry/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>

#include "http/problem.hpp"
#include "telemetry/buffered_sink.hpp"

namespace tilepath::telemetry {

Log::Log(const std::string& level)
    : is_json_(isatty(STDOUT_FILENO) == 0),
      sink_(std::make_shared<BufferedSink>()),
      logger_(std::make_shared<spdlog::logger>("tilepath", sink_)) {
  logger_->set_level(spdlog::level::from_str(level));
  if (is_json_) {
    logger_->set_pattern(R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l",%v})",
                         spdlog::pattern_time_type::utc);
  } else {
    logger_->set_pattern("%T.%e %l %v");
  }
}

void Log::access(const http::Record& record) {
  if (!logger_->should_log(spdlog::level::info)) return;
  const std::string_view path = std::string_view(record.path).substr(0, 256);
  const auto micros = std::chrono::duration_cast<std::chrono::microseconds>(record.time).count();
  if (is_json_) {
    logger_->info(R"("client":"{}","method":{},"path":{},"status":{},"bytes":{},"ms":{}.{:03})",
                  record.client, http::json_string(record.method), http::json_string(path),
                  record.status, record.bytes, micros / 1000, micros % 1000);
  } else {
    logger_->info("{} {:?} {} {} bytes {}.{:03} ms", record.client,
                  fmt::format("{} {}", record.method, path), record.status, record.bytes,
                  micros / 1000, micros % 1000);
  }
}

void Log::warn(std::string_view message) { logger_->warn(message_field(message)); }
void Log::error(std::string_view message) { logger_->error(message_field(message)); }

std::string Log::message_field(std::string_view message) const {
  return (is_json_ ? R"("message":)" : "") + http::json_string(message);
}

std::uint64_t Log::dropped_lines() const { return sink_->dropped_lines(); }

}  // namespace tilepath::telemetry
