#include "api/service.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "api/assets.hpp"
#include "api/render.hpp"
#include "api/routes.hpp"
#include "http/form.hpp"
#include "tilepath/shuffle.hpp"

namespace tilepath::api {
namespace {

using http::Error;
using http::Problem;

/// A longer body could hold up the other connections of its thread.
constexpr std::size_t longest_quick_body = 4 * http::kib;

constexpr std::string_view content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

http::Response asset_response(const Asset& asset) {
  return {.content_type = asset.content_type,
          .body = std::string(asset.content),
          .cache_control = "no-cache",
          .headers = {{"Content-Security-Policy", content_security_policy},
                      {"X-Content-Type-Options", "nosniff"}}};
}

}  // namespace

Service::Service(const Settings& settings, telemetry::Log& log)
    : settings_(settings),
      cors_(settings.cors_origins),
      log_(log),
      metrics_(route_labels(), puzzle_names()) {
  for (const Puzzle& puzzle : puzzles) solvers_.emplace_back(puzzle.shape()).prepare(puzzle.goal);
}

std::size_t Service::body_limit(std::string_view path) const {
  return path.ends_with("/batch") ? 32 * http::mib : http::mib;
}

http::Reply Service::answer(const http::Request& request, const http::Context& context) {
  try {
    http::Reply reply = dispatch(request, context);
    if (auto* response = std::get_if<http::Response>(&reply)) cors_.add_headers(request, *response);
    return reply;
  } catch (const Deferral& deferral) {
    return deferral.lane;
  } catch (const Problem& problem) {
    return refuse(request, problem);
  } catch (const std::exception& error) {
    log_.error(std::format("{} {}: {}", request.method, request.path, error.what()));
    return refuse(request, {Error::internal, "the server failed, and has logged why"});
  }
}

http::Response Service::refuse(const http::Request& request, const Problem& problem) {
  http::Response response = problem.response();
  cors_.add_headers(request, response);
  return response;
}

void Service::record(const http::Record& record) {
  metrics_.count_request(match(record.path).label(), record.status, record.time);
  log_.access(record);
}

http::Reply Service::dispatch(const http::Request& request, const http::Context& context) {
  const auto [route, puzzle] = match(request.path);
  // A preflight to a wrong path passes too, so that the page gets to read the 404.
  if (request.method == "OPTIONS") {
    return http::Response{.status = 204,
                          .headers = {{"Allow", route ? route->methods : "OPTIONS"}}};
  }
  if (!route) {
    throw Problem(Error::not_found,
                  std::format("there is nothing at {}: /puzzles lists the puzzles, and "
                              "/openapi.yaml the operations",
                              http::excerpt(request.path)));
  }
  if (!route->allows(request.method)) {
    http::Response response =
        Problem(Error::method_not_allowed, std::format("this takes {}", route->methods)).response();
    response.headers.emplace_back("Allow", route->methods);
    return response;
  }
  if (!route->operation) return page(request);
  if (request.body.size() > longest_quick_body && context.lane == http::Lane::quick) {
    return http::Lane::bulk;
  }
  return route->operation({request, context, *puzzle, solver_of(*puzzle), metrics_,
                           context.received + settings_.search_timeout, settings_.search_threads});
}

http::Response Service::page(const http::Request& request) const {
  if (request.path == "/healthz") {
    return {.content_type = json_type, .body = "{\"status\":\"ok\"}\n"};
  }
  if (request.path == "/metrics") {
    return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
            .body = metrics_.text(log_.dropped_lines())};
  }
  if (request.path == "/puzzles") {
    http::read_form(request.query, [](std::string_view name, std::string_view /*value*/) {
      if (name.starts_with('_')) return;
      throw Problem(Error::invalid_request,
                    http::excerpt(name) + " is unknown: this takes nothing");
    });
    return {.content_type = json_type, .body = puzzles_json(), .cache_control = cacheable};
  }
  return asset_response(*std::ranges::find(assets(), request.path, &Asset::path));
}

std::string Service::puzzles_json() const {
  using Json = nlohmann::ordered_json;
  Json list;
  for (const Puzzle& puzzle : puzzles) {
    const Solver& solver = solver_of(puzzle);
    Json entry{{"name", puzzle.name},
               {"rows", puzzle.shape().rows()},
               {"columns", puzzle.shape().columns()},
               {"goal", Json::parse(to_json(puzzle.goal.board()))},
               {"max_steps", puzzle.max_steps},
               {"max_random_steps", max_shuffle_steps(solver, puzzle.goal)}};
    if (!solver.searches()) entry["boards_by_steps"] = solver.boards_by_steps(puzzle.goal);
    list.push_back(std::move(entry));
  }
  return Json{{"puzzles", list}}.dump() + '\n';
}

}  // namespace tilepath::api
