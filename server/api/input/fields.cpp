#include "api/input/fields.hpp"

#include <algorithm>
#include <climits>
#include <format>

#include "http/text.hpp"

namespace tilepath::api {

Field Fields::claim(std::string_view name) const {
  const auto field = std::ranges::find(allowed_, name, [](Field each) { return info(each).name; });
  if (field == allowed_.end()) {
    std::string known;
    for (const Field each : allowed_)
      known.append(known.empty() ? "" : ", ").append(info(each).name);
    throw invalid_request(std::format("{} is unknown: this takes {}", http::excerpt(name),
                                      known.empty() ? "nothing" : known));
  }
  if (has(*field) && !info(*field).is_list) {
    throw invalid_request(http::excerpt(name) + " is repeated");
  }
  return *field;
}

void Fields::set(Field field, std::string_view text) {
  const auto [held, is_new] = texts_.try_emplace(field, text);
  if (!is_new) held->second.append(",").append(text);
}

const std::string& Fields::text(Field field) const {
  if (!has(field)) throw invalid_request(std::format(R"("{}" is missing)", info(field).name));
  return texts_.at(field);
}

std::string Fields::take(Field field) {
  const auto held = texts_.extract(field);
  return held ? std::move(held.mapped()) : "";
}

std::optional<int> Fields::number(Field field) const {
  if (!has(field)) return std::nullopt;
  if (const auto value = http::parse_size(text(field), 10)) {
    return static_cast<int>(std::min<std::size_t>(*value, INT_MAX));
  }
  throw invalid_request(std::format("{} must be a whole number from 0, not {}", info(field).name,
                                    http::excerpt(text(field))));
}

bool Fields::lists(Field field, std::string_view choice) const {
  bool is_listed = false;
  for (std::string_view rest = has(field) ? text(field) : std::string_view(); !rest.empty();) {
    is_listed |=
        index_of_choice(field, http::take_until(rest, ',')) == index_of_choice(field, choice);
  }
  return is_listed;
}

int Fields::index_of_choice(Field field, std::string_view word) {
  std::string_view rest = info(field).values;
  for (int index = 0; !rest.empty(); ++index) {
    if (http::equals_ignoring_case(http::take_until(rest, ','), http::trim(word))) return index;
  }
  throw invalid_request(std::format("{} takes {{{}}}, not {}", info(field).name, info(field).values,
                                    http::excerpt(word)));
}

}  // namespace tilepath::api
