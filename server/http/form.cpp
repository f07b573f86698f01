#include "http/form.hpp"

#include <httplib.h>

#include <optional>

#include "http/problem.hpp"
#include "http/text.hpp"

namespace tilepath::http {

std::string percent_decoded(std::string_view text, char plus) {
  std::string decoded(text);
  std::size_t size = std::min(text.find('%'), text.find('+'));
  if (size == std::string_view::npos) return decoded;
  for (std::size_t at = size; at < text.size(); ++at) {
    const bool is_escape = text[at] == '%' && at + 2 < text.size();
    if (const auto byte = is_escape ? parse_size(text.substr(at + 1, 2), 16) : std::nullopt) {
      decoded[size++] = static_cast<char>(*byte);
      at += 2;
    } else {
      decoded[size++] = text[at] == '+' ? plus : text[at];
    }
  }
  decoded.resize(size);
  return decoded;
}

void read_form(std::string_view text, const FieldHandler& on_field) {
  const bool is_encoded = text.contains('%') || text.contains('+');
  while (!text.empty()) {
    std::string_view value = take_until(text, '&');
    if (value.empty()) continue;
    const std::string_view name = take_until(value, '=');
    if (is_encoded) {
      on_field(percent_decoded(name, ' '), percent_decoded(value, ' '));
    } else {
      on_field(name, value);
    }
  }
}

void read_multipart(std::string_view content_type, std::string_view body,
                    const PartHandler& on_part) {
  // cpp-httplib would cut a boundary at an =.
  std::string boundary(parameter(content_type, "boundary"));
  bool sound = !boundary.empty();
  httplib::detail::FormDataParser parser;
  parser.set_boundary(std::move(boundary));

  std::optional<httplib::FormData> part;
  std::string value;
  value.reserve(body.size());
  std::size_t fed_without_content = 0;
  const auto end_field = [&] {
    if (part) on_part(part->name, value, !part->filename.empty());
    value.clear();
  };
  const httplib::FormDataHeader start_field = [&](const httplib::FormData& field) {
    end_field();
    part = field;
    return true;
  };
  const httplib::ContentReceiver add_content = [&](const char* data, std::size_t size) {
    value.append(data, size);
    fed_without_content = 0;
    return true;
  };
  // The parser keeps, and searches again, all that it gets while it waits for a part to start.
  constexpr std::size_t slice = 8 * kib;
  for (std::size_t at = 0; sound && !parser.is_valid() && at < body.size(); at += slice) {
    const std::string_view piece = body.substr(at, slice);
    fed_without_content += piece.size();
    sound = fed_without_content <= 64 * kib &&
            parser.parse(piece.data(), piece.size(), start_field, add_content);
  }
  if (!sound || !parser.is_valid())
    throw invalid_request("the body is not valid multipart/form-data");
  end_field();
}

}  // namespace tilepath::http
