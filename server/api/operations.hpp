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

/// One request for one puzzle.
struct Call {
  const http::Request& request;
  const http::Context& context;
  const Puzzle& puzzle;
  const Solver& solver;
  Budget budget;
  telemetry::Metrics& metrics;

  /// Whether the request has to move to the search lane before it solves anything.
  bool must_move() const { return solver.searches() && context.lane != http::Lane::search; }

  /// Throws if the search was called off, rather than short of time.
  void check_not_stopped() const {
    if (!budget.stop.stop_requested()) return;
    throw http::Problem(http::Error::busy,
                        "the search was stopped: the server is stopping, or the client hung up");
  }
};

// Each decodes its arguments, calls the core and encodes the answer, or throws a Problem.
http::Reply solve(const Call& call);
http::Reply batch(const Call& call);
http::Reply random(const Call& call);
http::Reply verify(const Call& call);

}  // namespace tilepath::api
