#pragma once

#include <string_view>
#include <vector>

#include "api/operations.hpp"

namespace tilepath::api {

struct Route {
  std::string_view pattern;  ///< Also its label in the metrics.
  std::string_view methods;  ///< As in an Allow header.
  /// Null for what the service says about itself.
  http::Response (*operation)(const Call&) = nullptr;

  bool allows(std::string_view method) const;
};

struct Match {
  const Route* route = nullptr;
  const Puzzle* puzzle = nullptr;

  std::string_view label() const;
};

/// The route is null if there is none.
Match match(std::string_view path);

std::vector<std::string_view> route_labels();

}  // namespace tilepath::api
