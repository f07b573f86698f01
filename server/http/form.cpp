#include "http/form.hpp"

#include <httplib.h>

#include <optional>

#include "http/problem.hpp"
#include "http/text.hpp"

namespace tilepath::http {

void read_form(std::string_view text, const FieldHandler& on_field) {
  while (!text.empty()) {
    std::string_view value = take_until(text, '&');
    if (value.empty()) continue;
    const std::string name = httplib::decode_query_component(std::string(take_until(value, '=')));
    on_field(name, httplib::decode_query_component(std::string(value)));
  }
}

void read_multipart(std::string_view content_type, std::string_view body,
                    const PartHandler& on_part) {
  std::string boundary;
  bool sound = httplib::detail::parse_multipart_boundary(std::string(content_type), boundary);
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
  if (!sound || !parser.is_valid()) {
    throw Problem(Error::invalid_request, "the body is not valid multipart/form-data");
  }
  end_field();
}

}  // namespace tilepath::http
