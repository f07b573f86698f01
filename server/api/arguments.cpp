#include "api/arguments.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <format>

#include "api/json_reader.hpp"
#include "http/form.hpp"
#include "http/text.hpp"

namespace tilepath::api {
namespace {

using http::Error;
using http::Problem;

constexpr std::size_t most_moves = 100'000;
constexpr std::size_t longest_seed = 100;

constexpr std::string_view form_type = "application/x-www-form-urlencoded";

constexpr auto field_names =
    std::to_array<std::string_view>({"board", "boards", "goal", "moves", "tiles", "steps", "seed"});

std::string_view name_of(Field field) { return field_names.at(static_cast<std::size_t>(field)); }

bool opens_with(char bracket, std::string_view body) {
  if (body.starts_with("\ufeff")) body.remove_prefix(3);
  const std::size_t start = body.find_first_not_of(" \t\r\n");
  return start != std::string_view::npos && body[start] == bracket;
}

/// `curl -d` calls every body a form, so only the body can tell. No board has a "=".
bool is_form(std::string_view body) {
  const std::size_t mark = body.substr(0, 256).find_first_of("=#\r\n");
  return mark != std::string_view::npos && body[mark] == '=';
}

std::string media_type(std::string_view content_type) {
  std::string type(http::trim(http::take_until(content_type, ';')));
  std::ranges::transform(type, type.begin(), http::to_lower);
  return type;
}

enum class Format : std::uint8_t { json, multipart, form, text, unsupported };

Format format_of(const http::Request& request) {
  const std::string type = media_type(request.content_type);
  if (opens_with('{', request.body) || type == "application/json" || type.ends_with("+json")) {
    return Format::json;
  }
  if (type == "multipart/form-data") return Format::multipart;
  // Browsers on Windows give Excel's type to a CSV file.
  const bool may_be_text = type.empty() || type.starts_with("text/") || type == form_type ||
                           type == "application/octet-stream" || type == "application/csv" ||
                           type == "application/vnd.ms-excel";
  if (!may_be_text) return Format::unsupported;
  return is_form(request.body) ? Format::form : Format::text;
}

int parse_steps(std::string_view text) {
  unsigned steps = UINT_MAX;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), steps);
  if (error == std::errc::invalid_argument || end != text.end()) {
    throw Problem(Error::invalid_request,
                  std::format("steps must be a whole number from 0, not {}", http::excerpt(text)));
  }
  return static_cast<int>(std::min<unsigned>(steps, INT_MAX));
}

void check_move_count(std::size_t count) {
  if (count <= most_moves) return;
  throw Problem(Error::body_too_large, std::format("at most {} moves can be verified", most_moves));
}

void check_board_count(std::size_t count) {
  if (count <= most_batch_boards) return;
  throw Problem(Error::body_too_large,
                std::format("a batch holds at most {} boards", most_batch_boards));
}

}  // namespace

Problem problem_of(Field field, const Fault& fault, Shape shape) {
  return {field == Field::goal ? Error::invalid_goal : Error::invalid_board,
          describe(fault, shape)};
}

Arguments::Arguments(const http::Request& request, const Puzzle& puzzle,
                     std::initializer_list<Field> fields)
    : board(puzzle.goal.board()), goal(puzzle.goal), bare_field_(*fields.begin()) {
  for (const Field field : fields) allowed_ |= bit(field);
  http::read_form(request.query, [this](std::string_view name, std::string_view value) {
    if (!name.starts_with('_')) set_text(claim(name), value);
  });
  if (request.body.empty()) return;
  if (request.method != "POST") {
    throw Problem(Error::invalid_request,
                  "only a POST has a body: put the parameters in the query");
  }
  read_body(request);
}

std::size_t Arguments::bytes_to_read(const http::Request& request) {
  const std::size_t body = request.body.size();
  // An entry of a batch can be as short as "0,".
  const std::size_t boards = std::min(body / 2, most_batch_boards) * sizeof(Board);
  switch (format_of(request)) {
    case Format::json: return boards + 8 * std::min(body, http::mib);  // See JsonInput.
    case Format::multipart:
    case Format::form: return boards + 2 * body;  // Fields are copied, and then decoded.
    default: return boards;
  }
}

void Arguments::require(Field field) const {
  if (has(field)) return;
  throw Problem(Error::invalid_request, std::format(R"("{}" is missing)", name_of(field)));
}

void Arguments::read_body(const http::Request& request) {
  if (!request.content_encoding.empty() &&
      !http::equals_ignoring_case(request.content_encoding, "identity")) {
    throw Problem(Error::unsupported_media_type, "send the body with no Content-Encoding");
  }
  switch (format_of(request)) {
    case Format::json: read_json(request.body, *this); break;
    case Format::multipart:
      http::read_multipart(
          request.content_type, request.body,
          [this](auto name, auto content, bool is_file) { read_part(name, content, is_file); });
      break;
    case Format::form:
      http::read_form(request.body, [this](auto name, auto text) { set_text(claim(name), text); });
      break;
    case Format::text: read_bare_text(request); break;
    case Format::unsupported:
      throw Problem(Error::unsupported_media_type,
                    "send JSON, a form or plain text, not " + http::excerpt(request.content_type));
  }
}

/// A file whose name is no field's stands for the body.
void Arguments::read_part(std::string_view name, std::string_view content, bool is_file) {
  if (!is_file || (std::ranges::contains(field_names, name) && name != name_of(bare_field_))) {
    set_text(claim(name), content);
  } else if (has(bare_field_)) {
    throw Problem(Error::invalid_request, "send only one file");
  } else if (opens_with('{', content)) {
    read_json(content, *this);
  } else {
    set_text(claim_bare_body(), content);
  }
}

void Arguments::read_bare_text(const http::Request& request) {
  const std::string_view text = request.body;
  if (bare_field_ == Field::boards && media_type(request.content_type) == form_type &&
      !text.contains('\n') && !text.contains('\r') && text.contains('#')) {
    throw Problem(
        Error::invalid_board,
        std::format("line 1: a comment may have swallowed the later lines ({})", curl_advice),
        Problem::Figure{"line", 1});
  }
  try {
    set_text(claim_bare_body(), text);
  } catch (const Problem& problem) {
    if (!opens_with('[', text)) throw;
    throw problem.with_advice("if this is JSON, send Content-Type: application/json");
  }
}

Field Arguments::claim(std::string_view name) {
  const auto field = static_cast<Field>(std::ranges::find(field_names, name) - field_names.begin());
  if ((allowed_ & bit(field)) == 0) {
    std::string known;
    for (std::size_t index = 0; index < field_names.size(); ++index) {
      if ((allowed_ >> index & 1) == 0) continue;
      known.append(known.empty() ? "" : ", ").append(field_names[index]);
    }
    throw Problem(Error::invalid_request,
                  std::format("{} is unknown: this takes {}", http::excerpt(name), known));
  }
  if (has(field)) throw Problem(Error::invalid_request, http::excerpt(name) + " is repeated");
  given_ |= bit(field);
  return field;
}

Field Arguments::claim_bare_body() { return claim(name_of(bare_field_)); }

void Arguments::set_text(Field field, std::string_view text) {
  switch (field) {
    case Field::board:
    case Field::goal: set_board(field, parse_board(shape(), text)); break;
    case Field::boards: read_board_file(text); break;
    case Field::moves: {
      auto parsed = parse_moves(text);
      if (!parsed) throw Problem(Error::invalid_moves, parsed.error());
      moves = *std::move(parsed);
      check_move_count(moves.size());
      break;
    }
    case Field::tiles:
      while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(", \t\r\n"));
        if (!word.empty()) add_tile(parse_tile(word));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
      }
      break;
    case Field::steps: steps = parse_steps(text); break;
    case Field::seed:
      if (text.empty() || text.size() > longest_seed || !http::is_utf8(text)) {
        throw Problem(Error::invalid_request,
                      std::format("a seed is 1 to {} bytes of UTF-8", longest_seed));
      }
      seed = text;
      break;
  }
}

void Arguments::set_board(Field field, const std::expected<Board, Fault>& parsed) {
  if (!parsed) throw problem_of(field, parsed.error(), shape());
  if (field == Field::goal) {
    goal = Goal(*parsed);
  } else {
    board = *parsed;
  }
}

void Arguments::add_board(const std::expected<Board, Fault>& parsed) {
  check_board_count(boards.good.size() + boards.bad.size() + 1);
  if (parsed) {
    boards.good.push_back(*parsed);
  } else {
    boards.bad.emplace_back(boards.good.size(), parsed.error());
  }
}

void Arguments::add_tile(std::optional<std::uint32_t> tile) {
  if (!tile || *tile == 0 || std::cmp_greater_equal(*tile, shape().cells())) {
    throw Problem(Error::invalid_moves, std::format("step {} is no tile from 1 to {}",
                                                    tiles.size() + 1, shape().cells() - 1));
  }
  tiles.push_back(static_cast<Tile>(*tile));
  check_move_count(tiles.size());
}

void Arguments::read_board_file(std::string_view text) {
  boards.good.reserve(std::min(text.size() / shape().cells(), most_batch_boards) + 1);
  BoardReader reader(shape());
  const auto read = reader.read(text, boards.good, most_batch_boards + 1).and_then([&] {
    return reader.finish();
  });
  if (!read) {
    throw Problem(Error::invalid_board,
                  std::format("line {}: {}", reader.line(), describe(read.error(), shape())),
                  Problem::Figure{"line", static_cast<std::int64_t>(reader.line())});
  }
  check_board_count(boards.good.size());
}

}  // namespace tilepath::api
