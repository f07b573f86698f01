#include "api/input/file_reader.hpp"

#include <algorithm>

#include "api/input/json.hpp"
#include "http/text.hpp"

namespace tilepath::api {
namespace {

std::string goal_text(const Query& query) {
  if (query.fields.has(Field::goal)) return query.fields.text(Field::goal);
  return query.puzzle.named ? to_string(query.puzzle.named->goal.board()) : "blank-last";
}

}  // namespace

std::string_view without_padding(std::string_view text) {
  constexpr std::string_view fence = "```";
  if (text.starts_with("\ufeff")) text.remove_prefix(3);
  text = http::trim(text);
  const std::string_view first_line = text.substr(0, text.substr(0, 20).find_first_of("\r\n"));
  if (text.starts_with(fence) && http::is_word(first_line, "` "))
    text.remove_prefix(first_line.size());
  if (text.ends_with(fence)) text.remove_suffix(fence.size());
  return http::trim(text);
}

Syntax syntax_of(std::string_view text) {
  text = without_padding(text);
  // Braces may also hold a board, as in {{1,2},{3,0}}.
  const bool is_array = text.starts_with('[');
  const bool has_object = (is_array ? without_padding(text.substr(1)) : text).starts_with('{');
  if (!has_object || !text.substr(0, 4096).contains(':')) return Syntax::text;
  if (is_array) return Syntax::json;
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.find('\r')));
  const bool has_list =
      line.contains(R"("boards")") || line.contains(R"("games")") || line.contains(R"("results")");
  const std::string_view rest = without_padding(text.substr(line.size()));
  const bool is_whole = without_padding(line).ends_with('}');
  const bool is_entry =
      rest.empty() ? is_whole && line.contains(R"("board")") : is_whole || rest.starts_with('{');
  return is_entry && !has_list ? Syntax::json_lines : Syntax::json;
}

Format choose_format(const Query& query, Syntax syntax, std::string_view accept) {
  if (const auto named = query.fields.choice<Format>(Field::format)) return *named;
  if (syntax == Syntax::json) return negotiate(accept, Format::json);
  if (syntax == Syntax::json_lines || !Include(query.fields).is_empty()) {
    return negotiate(accept, Format::jsonl);
  }
  if (query.fields.subject() == Field::games) return negotiate(accept, Format::csv);
  // As each puzzle's online judge expects.
  const bool counts = query.puzzle.named == find_puzzle("magicboard");
  return negotiate(accept, counts ? Format::steps : Format::moves);
}

FileReader::FileReader(Syntax syntax, const Query& query)
    : syntax_(syntax),
      settings_{.shape = query.puzzle.shape,
                .keeps_bad_rows = !is_plain_text(query.format),
                .reads_play = query.fields.subject() == Field::games,
                .goal = goal_text(query)},
      text_reader_(settings_),
      may_be_curl_(query.is_request()) {}

void FileReader::read(std::string_view lines, Records& records) {
  if (syntax_ == Syntax::json_lines) read_json_lines(lines, records);
  if (syntax_ == Syntax::text) check(text_reader_.read(lines, records));
}

void FileReader::finish(Records& records) {
  if (syntax_ == Syntax::text) check(text_reader_.finish(records));
}

void FileReader::check(const std::expected<void, Fault>& outcome) const {
  if (!outcome)
    throw problem_of(outcome.error(), text_reader_.shape(), text_reader_.line(), may_be_curl_);
}

void FileReader::read_json_lines(std::string_view lines, Records& records) {
  if (!records.boards) records.boards = no_boards(settings_.shape);
  while (!lines.empty()) {
    std::string_view line = http::take_until(lines, '\n');
    ++json_lines_;
    while (!line.empty()) {
      const std::string_view entry = without_padding(http::take_until(line, '\r'));
      if (entry.empty()) continue;
      read_json_line(entry, settings_.reads_play, records);
      if (records.boards) settings_.shape = records.boards->shape();
      if (settings_.keeps_bad_rows || records.bad.empty()) continue;
      throw problem_of(std::exchange(records.bad, {}).front().fault, settings_.shape, json_lines_);
    }
  }
}

}  // namespace tilepath::api
