#include "api/endpoints/reports.hpp"

#include <algorithm>
#include <format>
#include <memory>
#include <ranges>

#include "api/input/decode.hpp"

namespace tilepath::api {
namespace {

/// A board's answer, and what `include` adds to it. Their searches share one time limit.
Task<Answer> examine(BoardView board, const Rules& rules, Include include,
                     Clock::duration time_limit, Details& details, Turns& turns) {
  const bool shares_limit =
      (include.next || include.solutions) && time_limit != Clock::duration::max();
  const Clock::duration start = shares_limit ? turns.spent() : Clock::duration{};
  Options options = rules.options;
  options.time_limit = time_limit;
  Answer answer = co_await rules.solver.search(board, rules.goal, options, turns);
  if (moves_of(answer) == nullptr) co_return answer;

  details.has_states = include.states;
  if (include.next) {
    if (shares_limit) options.time_limit = time_limit - (turns.spent() - start);
    auto next = co_await rules.solver.next_steps(board, rules.goal, options, turns);
    if (!next) co_return next.error();
    details.next = *std::move(next);
  }
  if (include.solutions) {
    if (shares_limit) options.time_limit = time_limit - (turns.spent() - start);
    auto solutions = co_await rules.solver.solutions(board, rules.goal, options, turns);
    if (!solutions) co_return solutions.error();
    details.solutions = *std::move(solutions);
  }
  co_return answer;
}

/// Once a batch has had its time.
Answer answer_without_search(BoardView board, const Rules& rules) {
  if (!rules.goal.is_reachable_from(board)) return Unsolvable{};
  return Unfinished{rules.solver.lower_bound(board, rules.goal, rules.options.metric)};
}

/// Answers can be many times the size of their boards, so a batch keeps the boards, and solves them
/// a part at a time as its reader takes the answers.
struct Batch {
  Task<> write(http::Part& part) const;

  /// How many bad records come before this one.
  std::size_t bad_before(std::size_t record) const {
    const auto indices = std::views::iota(0UZ, records.bad.size());
    return *std::ranges::partition_point(
        indices, [&](std::size_t bad) { return records.bad[bad].good_before + bad < record; });
  }

  const Context& context;
  Rules rules;
  Include include;
  Report report;
  const Headings& headings;
  Format format;
  std::size_t records_before;
  std::string_view closing;
  std::optional<http::Lease> lease;
  Records records;
};

Task<> Batch::write(http::Part& part) const {
  constexpr std::size_t lookups_at_once = 512;
  RowWriter row(part.text, format, rules, headings);
  std::size_t bad = bad_before(part.first);
  std::size_t failed = 0;

  const auto write_row = [&](bool is_failure, const auto& content) {
    row.start(records_before + part.next, records.ids[part.next]);
    try {
      content();
    } catch (const http::Problem& problem) {
      row.error(problem);
      is_failure = true;
    }
    failed += is_failure ? 1 : 0;
    row.end();
    ++part.next;
  };
  const auto write_answer = [&](const Answer& answer, const Details& details) {
    const BoardView board = records.boards.value()[part.next - bad];
    write_row(std::holds_alternative<Unfinished>(answer),
              [&] { report(row, {records, part.next, board, answer, details}); });
  };
  const Details none;
  std::function<void(const Answer&)> write_lookup = [&](const Answer& answer) {
    write_answer(answer, none);
  };
  if (is_plain_text(format)) {  // A line needs no id and no board, and takes half as long without.
    write_lookup = [&row, &part](const Answer& answer) {
      row.text_answer(answer);
      row.end();
      ++part.next;
    };
  }

  while (part.goes_on()) {
    const std::size_t good = part.next - bad;
    const std::size_t next_bad =
        bad < records.bad.size() ? records.bad[bad].good_before : records.good();
    if (good == next_bad) {
      write_row(true, [&] { row.error(problem_of(records.bad[bad++].fault, rules.goal.shape())); });
      continue;
    }
    const Boards& boards = records.boards.value();
    const std::size_t last = std::min({next_bad, part.last - bad, good + lookups_at_once});
    if (include.is_empty() && rules.solver.look_up(boards, good, last, rules.goal,
                                                   rules.options.metric, write_lookup) > good) {
      continue;
    }
    const Clock::duration time_left = context.batch_timeout - part.series_time.load();
    Details details;
    Answer answer;
    if (time_left > Clock::duration::zero()) {
      const Clock::duration limit = context.batch_timeout == Clock::duration::max()
                                        ? context.search_timeout
                                        : std::min(time_left, context.search_timeout);
      answer = co_await examine(boards[good], rules, include, limit, details, part.turns);
    } else {
      answer = answer_without_search(boards[good], rules);
    }
    write_answer(answer, details);
  }
  if (part.next == records.size()) part.text += closing;
  context.count_boards(rules.puzzle, part.next - part.first - failed, failed);
}

}  // namespace

Task<http::Response> report_one(Query& query, Report report, const Context& context, Turns& turns) {
  read_board_field(query);
  const Rules rules(query, context);
  const Boards& boards = query.records.boards.value();
  const BoardView board = boards[0];
  const Include include(query.fields);
  Details details;
  Answer answer;
  const auto keep = [&](const Answer& found) { answer = found; };
  if (!include.is_empty() ||
      rules.solver.look_up(boards, 0, 1, rules.goal, rules.options.metric, keep) == 0) {
    answer = co_await examine(board, rules, include, context.search_timeout, details, turns);
  }
  if (const auto* unfinished = std::get_if<Unfinished>(&answer)) throw problem_of(*unfinished);

  http::Response response{.content_type = media_type(Format::json), .cache_control = cacheable};
  response.body.reserve(320);
  RowWriter row(response.body, Format::bare_json, rules, answer_headings);
  row.start(0);
  report(row, {query.records, 0, board, answer, details});
  row.end();
  context.count_boards(rules.puzzle, 1, 0);
  co_return response;
}

http::Response report_each(Query& query, Report report, const Headings& headings,
                           const Context& context) {
  const Include include(query.fields);
  if (!include.is_empty() && !is_json(query.format)) {
    throw invalid_request("include needs the format json or jsonl");
  }
  if (is_plain_text(query.format) && !query.records.bad.empty()) {
    const Records::Bad& first = query.records.bad.front();
    throw problem_of(first.fault, query.shape())
        .with_advice(std::format("that is board {}", first.good_before + 1));
  }
  const bool closes = query.is_last_block && query.format == Format::json;
  auto batch = std::make_unique<const Batch>(
      context, Rules(query, context), include, report, headings, query.format, query.records_before,
      closes ? "]}\n" : "", std::move(query.lease), std::move(query.records));

  http::Response response{.content_type = media_type(query.format)};
  if (const std::size_t size = batch->records.size(); size > 0) {
    response.series = {size, [batch = std::move(batch)](auto& part) { return batch->write(part); }};
  } else if (query.is_last_block) {
    if (query.records_before == 0) response.body = headings.opening(query.format);
    response.body += batch->closing;
  }
  return response;
}

}  // namespace tilepath::api
