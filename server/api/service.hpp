#pragma once

#include <string>
#include <vector>

#include "api/cors.hpp"
#include "http/message.hpp"
#include "telemetry/log.hpp"
#include "telemetry/metrics.hpp"
#include "tilepath/puzzle.hpp"
#include "tilepath/solver.hpp"

namespace tilepath::api {

struct Settings {
  std::vector<std::string> cors_origins;
  http::Clock::duration search_timeout;
  int search_threads;
};

/// The REST interface: routes each request to its operation. It knows no sockets.
class Service : public http::Service {
 public:
  /// Builds the tables of the default goals.
  Service(const Settings& settings, telemetry::Log& log);

  std::size_t body_limit(std::string_view path) const override;
  http::Reply answer(const http::Request& request, const http::Context& context) override;
  http::Response refuse(const http::Request& request, const http::Problem& problem) override;
  void record(const http::Record& record) override;
  void warn(std::string_view message) override { log_.warn(message); }
  void count_connections(int change) override { metrics_.count_connections(change); }

 private:
  http::Reply dispatch(const http::Request& request, const http::Context& context);
  http::Response page(const http::Request& request) const;
  std::string puzzles_json() const;
  const Solver& solver_of(const Puzzle& puzzle) const { return solvers_[&puzzle - puzzles.data()]; }

  Settings settings_;
  Cors cors_;
  telemetry::Log& log_;
  telemetry::Metrics metrics_;
  std::vector<Solver> solvers_;
};

}  // namespace tilepath::api
