#pragma once

#include <string>

#include "http/message.hpp"
#include "http/problem.hpp"
#include "telemetry/metrics.hpp"
#include "tilepath/puzzle.hpp"
#include "tilepath/solver.hpp"

namespace tilepath::api {

inline constexpr std::string_view json_type = "application/json";
inline constexpr std::string_view cacheable = "public, max-age=86400";

/// Thrown to have the request run again on another lane.
struct Deferral : std::exception {
  explicit Deferral(http::Lane next) : lane(next) {}

  http::Lane lane;
};

/// One request for one puzzle.
struct Call {
  const http::Request& request;
  const http::Context& context;
  const Puzzle& puzzle;
  const Solver& solver;
  telemetry::Metrics& metrics;
  http::Clock::time_point deadline;
  int search_threads;

  /// What solving may spend here. Throws a Deferral if this is no lane for a search.
  Budget budget() const;

  /// For a search that ended unfinished. Throws unless the request's time is really up.
  void check_time_is_up() const;
};

// Each decodes its arguments, calls the core and encodes the answer, or throws a Problem.
http::Response solve(const Call& call);
http::Response batch(const Call& call);
http::Response random(const Call& call);
http::Response verify(const Call& call);

}  // namespace tilepath::api
