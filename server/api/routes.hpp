#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "api/endpoints/endpoints.hpp"

namespace tilepath::api {

struct Route {
  std::string_view pattern;              ///< Also its label in the metrics.
  std::string_view methods;              ///< As in an Allow header.
  const Operation* operation = nullptr;  ///< Null for what the service says about itself.
  std::size_t body_limit = http::mib;

  bool allows(std::string_view method) const;
};

struct Match {
  const Route* route = nullptr;              ///< Null if there is none.
  std::optional<std::string_view> variable;  ///< What stands for the pattern's braces.
};

std::span<const Route> routes();
Match match(std::string_view path);

}  // namespace tilepath::api
