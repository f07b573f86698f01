#pragma once

#include <string_view>

#include "api/arguments.hpp"

namespace tilepath::api {

/// Reads a JSON body into the arguments as it goes, with no tree. Throws a Problem.
void read_json(std::string_view body, Arguments& arguments);

}  // namespace tilepath::api
