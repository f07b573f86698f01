#include "api/routes.hpp"

#include <algorithm>
#include <array>

#include "api/assets.hpp"
#include "http/text.hpp"

namespace tilepath::api {
namespace {

constexpr std::string_view any_puzzle = "/{puzzle}";
constexpr std::string_view unmatched = "unmatched";
constexpr std::string_view read_only = "GET, HEAD, OPTIONS";

constexpr std::array routes{
    Route{"/{puzzle}", "GET, HEAD, POST, OPTIONS", solve},
    Route{"/{puzzle}/batch", "POST, OPTIONS", batch},
    Route{"/{puzzle}/random", read_only, random},
    Route{"/{puzzle}/verify", "POST, OPTIONS", verify},
    Route{"/puzzles", read_only},
    Route{"/healthz", read_only},
    Route{"/metrics", read_only},
    Route{"/openapi.yaml", read_only},
    Route{"/", read_only},
    Route{"/playground/{file}", read_only},
};

}  // namespace

bool Route::allows(std::string_view method) const {
  for (std::string_view rest = methods; !rest.empty();) {
    if (http::trim(http::take_until(rest, ',')) == method) return true;
  }
  return false;
}

std::string_view Match::label() const { return route ? route->pattern : unmatched; }

Match match(std::string_view path) {
  if (!path.starts_with('/')) return {};
  const std::string_view first = path.substr(1, path.find('/', 1) - 1);
  const Puzzle* puzzle = find_puzzle(first);
  for (const Route& route : routes) {
    bool matches = false;
    if (route.operation) {
      matches = puzzle != nullptr &&
                path.substr(1 + first.size()) == route.pattern.substr(any_puzzle.size());
    } else if (route.pattern.ends_with("{file}")) {
      matches = std::ranges::contains(assets(), path, &Asset::path);
    } else {
      matches = path == route.pattern;
    }
    if (matches) return {&route, puzzle};
  }
  return {};
}

std::vector<std::string_view> route_labels() {
  std::vector labels{unmatched};
  for (const Route& route : routes) labels.push_back(route.pattern);
  return labels;
}

}  // namespace tilepath::api
