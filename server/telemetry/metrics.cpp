#include "telemetry/metrics.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace tilepath::telemetry {

void Metrics::count_request(std::size_t route, int status, std::chrono::nanoseconds time) {
  Requests& requests = requests_.at(route);
  const double seconds = std::chrono::duration<double>(time).count();
  const auto* bucket = std::ranges::lower_bound(bucket_seconds, seconds);
  requests.by_status.add(http::status_index(status), 1);
  requests.by_bucket.add(bucket - bucket_seconds.begin(), 1);
  requests.nanoseconds.add(0, time.count());
}

std::string Metrics::text() const {
  std::string text;
  std::string_view family;
  const auto start = [&](std::string_view name, std::string_view type, std::string_view help) {
    family = name;
    text += std::format("# HELP tilepath_{0} {2}\n# TYPE tilepath_{0} {1}\n", name, type, help);
  };
  const auto sample = [&](std::string_view suffix, auto value) {
    text += std::format("tilepath_{}{} {}\n", family, suffix, value);
  };

  start("http_requests_total", "counter", "Requests answered.");
  for (const auto& [route, requests] : std::views::zip(routes_, requests_)) {
    for (const auto& [status, phrase] : http::statuses) {
      if (const std::uint64_t count = requests.by_status[http::status_index(status)]; count > 0) {
        sample(std::format(R"({{route="{}",status="{}"}})", route, status), count);
      }
    }
  }

  start("http_request_duration_seconds", "histogram",
        "Time from the first byte of a request to the last of its answer.");
  for (const auto& [route, requests] : std::views::zip(routes_, requests_)) {
    std::uint64_t count = 0;
    for (std::size_t bucket = 0; bucket <= bucket_seconds.size(); ++bucket) {
      const std::string bound =
          bucket < bucket_seconds.size() ? std::format("{:g}", bucket_seconds[bucket]) : "+Inf";
      count += requests.by_bucket[bucket];
      sample(std::format(R"(_bucket{{route="{}",le="{}"}})", route, bound), count);
    }
    sample(std::format(R"(_sum{{route="{}"}})", route),
           static_cast<double>(requests.nanoseconds[0]) / 1e9);
    sample(std::format(R"(_count{{route="{}"}})", route), count);
  }

  start("boards_solved_total", "counter", "Boards answered with moves or as unsolvable.");
  for (const auto& [puzzle, count] : std::views::zip(puzzles_, boards_)) {
    sample(std::format(R"({{puzzle="{}"}})", puzzle), count[0]);
  }
  for (const auto& [name, help, read] : watched_) {
    start(name, name.ends_with("_total") ? "counter" : "gauge", help);
    sample("", read());
  }
  start("build_info", "gauge", "The running version.");
  sample(R"({version=")" TILEPATH_VERSION R"("})", 1);
  return text;
}

}  // namespace tilepath::telemetry
