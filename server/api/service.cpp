#include "api/service.hpp"

#include <algorithm>
#include <format>

#include "api/assets.hpp"
#include "api/input/decode.hpp"
#include "api/routes.hpp"

namespace tilepath::api {
namespace {

using http::Error;
using http::Problem;

constexpr std::string_view content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Its place among the labels of the metrics, of which the first stands for none.
template <typename Row>
std::size_t label_of(const Row* row, std::span<const Row> table) {
  return row == nullptr ? 0 : row - table.data() + 1;
}

const Asset* find_asset(std::string_view path) {
  const auto asset = std::ranges::find(assets(), path, &Asset::path);
  return asset == assets().end() ? nullptr : &*asset;
}

http::Response asset_response(const Asset& asset, const http::Head& head) {
  http::Response response{.cache_control = "no-cache",
                          .headers = {{"ETag", asset.etag},
                                      {"Content-Security-Policy", content_security_policy},
                                      {"X-Content-Type-Options", "nosniff"}}};
  if (head.if_none_match == "*" || head.if_none_match.contains(asset.etag)) {
    response.status = 304;
  } else {
    response.content_type = asset.content_type;
    response.body = asset.content;
  }
  return response;
}

/// For OPTIONS, and for a request that leads nowhere.
Task<http::Response> tell_methods(const Route* route, const http::Head& head) {
  // A preflight to a wrong path passes too, so that the page gets to read the 404.
  http::Response response{.status = 204};
  if (head.method != "OPTIONS") {
    if (route == nullptr) {
      throw Problem(Error::not_found,
                    std::format("there is nothing at {}: /puzzles lists the named puzzles, /5x5 is "
                                "any other, and /openapi.yaml has the operations",
                                http::excerpt(head.path)));
    }
    response =
        Problem(Error::method_not_allowed, std::format("this takes {}", route->methods)).response();
  }
  response.headers.emplace_back("Allow", route ? route->methods : "OPTIONS");
  co_return response;
}

}  // namespace

Service::Service(const Settings& settings, telemetry::Metrics& metrics)
    : metrics_(metrics),
      context_{.search_timeout = settings.search_timeout,
               .batch_timeout = settings.batch_timeout,
               .count_boards = [&metrics](const PuzzleName& puzzle, std::size_t answered, auto) {
                 metrics.count_boards(label_of(puzzle.named, puzzles()), answered);
               }} {
  for (const Puzzle& puzzle : puzzles()) {
    Turns turns;
    const Solver& solver = boot_solvers_.emplace_back(puzzle.shape(), context_.cache);
    turns.finish(solver.distances(puzzle.goal, Metric::tiles, turns));
  }
}

http::Endpoint Service::route(const http::Head& head) const {
  auto [route, variable] = match(head.path);
  std::optional<PuzzleName> puzzle = PuzzleName{};
  if (variable) {  // It names a puzzle, or else a file.
    if (route->operation != nullptr) puzzle = PuzzleName::parse(*variable);
    if (route->operation != nullptr ? !puzzle : find_asset(head.path) == nullptr) route = nullptr;
  }

  http::Endpoint endpoint{.label = label_of(route, routes()),
                          .body_limit = route ? route->body_limit : http::mib,
                          .is_probe = head.path == "/healthz" || head.path == "/metrics"};
  if (route == nullptr || head.method == "OPTIONS" || !route->allows(head.method)) {
    endpoint.answer = [route](const http::Request& request, Turns& /*turns*/) {
      return tell_methods(route, request.head);
    };
  } else {
    endpoint.answer = [this, route, puzzle](const http::Request& request, Turns& turns) {
      return route->operation ? operate(*route->operation, *puzzle, request, turns)
                              : page(request.head);
    };
  }
  return endpoint;
}

Task<http::Response> Service::operate(const Operation& operation, PuzzleName puzzle,
                                      const http::Request& request, Turns& turns) const {
  Query query(puzzle, operation.fields);
  decode_head(request, query);
  if (request.head.method == "POST") co_await decode_body(request, query, turns);
  http::Response response = co_await operation.answer(query, context_, turns);
  if (request.head.method == "POST") response.cache_control = "no-store";
  co_return response;
}

Task<http::Response> Service::page(const http::Head& head) const {
  if (const Asset* asset = find_asset(head.path)) co_return asset_response(*asset, head);
  if (head.path == "/metrics") {
    co_return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = metrics_.text()};
  }
  co_return {.content_type = media_type(Format::json), .body = "{\"status\":\"ok\"}\n"};
}

std::vector<std::string_view> Service::route_labels() {
  std::vector<std::string_view> labels{"unmatched"};
  for (const Route& route : routes()) labels.push_back(route.pattern);
  return labels;
}

std::vector<std::string_view> Service::puzzle_labels() {
  std::vector<std::string_view> labels{"other"};
  for (const Puzzle& puzzle : puzzles()) labels.push_back(puzzle.name);
  return labels;
}

}  // namespace tilepath::api
