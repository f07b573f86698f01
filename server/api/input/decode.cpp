#include "api/input/decode.hpp"

#include <algorithm>
#include <format>

#include "api/input/file_reader.hpp"
#include "api/input/json.hpp"
#include "http/form.hpp"
#include "http/text.hpp"

namespace tilepath::api {
namespace {

using http::Error;
using http::Problem;

constexpr std::size_t most_records = 1'000'000;
constexpr std::string_view form_type = "application/x-www-form-urlencoded";

/// `curl -d` calls every body a form, so only the body can tell. A file's first line may have
/// a "=" too, but then it names no field and more lines follow.
bool is_form(std::string_view body) {
  const std::size_t mark = body.substr(0, 256).find_first_of("=#\r\n");
  if (mark == std::string_view::npos || body[mark] != '=') return false;
  const std::string_view name = body.substr(0, mark);
  const bool is_known = std::ranges::contains(field_table, name, &FieldInfo::name);
  return is_known || name.contains('&') ||
         without_padding(body).find_first_of("\r\n") == std::string_view::npos;
}

enum class Label : std::uint8_t { json, json_lines, multipart, form, text };

Label label_of(const http::Request& request) {
  const http::Head& head = request.head;
  if (!head.content_encoding.empty() &&
      !http::equals_ignoring_case(head.content_encoding, "identity")) {
    throw Problem(Error::unsupported_media_type, "send the body with no Content-Encoding");
  }
  std::string_view header = head.content_type;
  std::string type(http::trim(http::take_until(header, ';')));
  std::ranges::transform(type, type.begin(), http::to_lower);
  if (type.ends_with("ndjson") || type.contains("jsonl")) return Label::json_lines;
  // Braces may also hold a board, as in {{1,2},{3,0}}.
  const std::string_view start = without_padding(request.body).substr(0, 4096);
  const bool is_object =
      start.starts_with('{') &&
      (start.find_first_of("\":") != std::string_view::npos || !start.contains(','));
  if (is_object || type == "application/json" || type.ends_with("+json")) return Label::json;
  if (type == "multipart/form-data") return Label::multipart;
  // Browsers on Windows give Excel's type to a CSV file.
  if (type.empty() || type.starts_with("text/") || type == "application/octet-stream" ||
      type == form_type || type == "application/csv" || type == "application/vnd.ms-excel") {
    return is_form(request.body) ? Label::form : Label::text;
  }
  throw Problem(Error::unsupported_media_type,
                "send JSON, a form or plain text, not " + http::excerpt(head.content_type));
}

class Decoder {
 public:
  Decoder(const http::Request& request, Query& query, Turns& turns)
      : request_(request), query_(query), fields_(query.fields), turns_(turns) {}

  Task<> read_body() {
    const std::string_view body = request_.body;
    const Label label = body.empty() ? Label::form : label_of(request_);
    const bool has_fields = label == Label::form || label == Label::multipart;
    // Asked for at once, so that large requests do not each wait with a part of what they need.
    reserved_ = http::decoded_size(body.size()) + (has_fields ? 2 * body.size() : 0);
    co_await hold(query_, reserved_, turns_);

    if (has_fields) {
      const std::string subject = take_subject(label);
      co_await read_subject(subject, syntax_of(subject));
    } else {
      if (label == Label::text) refuse_swallowed_lines();
      Syntax syntax = label == Label::json_lines ? Syntax::json_lines : syntax_of(body);
      if (syntax == Syntax::text && label == Label::json) syntax = Syntax::json;
      co_await read_subject(body, syntax);
    }
    co_await hold(query_, bytes_held(), turns_);
  }

 private:
  /// One game's moves stay in its fields.
  std::size_t bytes_held() const {
    return query_.records.bytes() + (fields_.takes_many() ? 0 : request_.body.size());
  }

  /// Reads a form of either kind, and takes out the text of its board or boards.
  std::string take_subject(Label label) {
    // A file whose name is no field's stands for them.
    const auto read = [&](std::string_view name, std::string_view value, bool is_file = false) {
      const bool is_subject = (is_file || name == "file") &&
                              !std::ranges::contains(field_table, name, &FieldInfo::name);
      if (is_subject && fields_.has(fields_.subject())) throw invalid_request("send only one file");
      fields_.set(is_subject ? fields_.subject() : fields_.claim(name), value);
    };
    if (label == Label::multipart) {
      http::read_multipart(request_.head.content_type, request_.body, read);
    } else {
      http::read_form(request_.body, read);
    }
    if (!request_.body.empty() || !fields_.takes_many()) fields_.require(fields_.subject());
    return fields_.take(fields_.subject());
  }

  void refuse_swallowed_lines() const {
    const std::string_view text = request_.body;
    if (!fields_.takes_many() || !request_.head.content_type.starts_with(form_type)) return;
    if (text.contains('\n') || text.contains('\r') || !text.contains('#')) return;
    throw Problem(
        Error::invalid_board,
        std::format("line 1: a comment may have swallowed the later lines ({})", curl_advice),
        Problem::Figure{"line", 1});
  }

  Task<> read_subject(std::string_view text, Syntax syntax) {
    const bool takes_many = fields_.takes_many();
    const bool is_json = takes_many ? syntax == Syntax::json : syntax != Syntax::text;
    if (is_json) {
      co_await read_json(text, query_, [this] { return pause(); });
    } else {
      fields_.set(fields_.claim(info(fields_.subject()).name), takes_many ? "" : text);
    }
    if (!takes_many) co_return;

    query_.format = choose_format(query_, syntax, request_.head.accept);
    if (!is_json) co_await read_file(text, syntax);
    co_await pause();
  }

  Task<> read_file(std::string_view text, Syntax syntax) try {
    FileReader reader(syntax, query_);
    for (std::string_view rest = text; !rest.empty(); co_await pause()) {
      const std::size_t end = std::min(rest.find_first_of("\r\n", 16 * http::kib), rest.size() - 1);
      const std::size_t size = end + (rest.substr(end).starts_with("\r\n") ? 2 : 1);
      reader.read(rest.substr(0, size), query_.records);
      rest.remove_prefix(size);
    }
    reader.finish(query_.records);
  } catch (const Problem& problem) {
    if (!without_padding(text).starts_with('[') || query_.records.size() > 0) throw;
    throw problem.with_advice("if this is JSON, send Content-Type: application/json");
  }

  /// Between pieces of reading: checks the limits, and lets others have their turn.
  Task<> pause() {
    if (query_.records.size() > most_records) {
      throw Problem(Error::body_too_large,
                    std::format("a batch holds at most {} boards", most_records));
    }
    if (bytes_held() > reserved_) co_await hold(query_, bytes_held(), turns_);
    co_await turns_.checkpoint();
  }

  const http::Request& request_;
  Query& query_;
  Fields& fields_;
  Turns& turns_;
  std::size_t reserved_ = 0;
};

}  // namespace

void decode_head(const http::Request& request, Query& query) {
  query.lease.emplace(request.memory);
  query.body_size = request.body.size();
  http::read_form(request.head.query, [&](std::string_view name, std::string_view value) {
    if (!name.starts_with('_')) query.fields.set(query.fields.claim(name), value);
  });
  if (request.head.method == "POST") return;
  if (!request.body.empty()) {
    throw invalid_request("only a POST has a body: put the parameters in the query");
  }
  if (query.fields.has(Field::count) || query.fields.has(Field::format)) {
    query.format = choose_format(query, Syntax::json, request.head.accept);
  }
}

Task<> decode_body(const http::Request& request, Query& query, Turns& turns) {
  co_await Decoder(request, query, turns).read_body();
}

void read_board_field(Query& query) {
  if (query.records.good() > 0) return;
  const auto board = parse_board(query.fields.text(Field::board), query.records.boards);
  if (!board) throw problem_of(board.error(), query.shape(), {}, query.is_request());
}

}  // namespace tilepath::api
