#include "api/operations.hpp"

#include <format>
#include <random>

#include "api/arguments.hpp"
#include "api/render.hpp"
#include "tilepath/replay.hpp"
#include "tilepath/shuffle.hpp"

namespace tilepath::api {
namespace {

using http::Error;
using http::Problem;

http::Response json_response(std::string body, bool may_be_cached) {
  http::Response response{.content_type = json_type, .body = std::move(body += '\n')};
  if (may_be_cached) response.cache_control = cacheable;
  return response;
}

[[noreturn]] void give_up(const Call& call, Unfinished search) {
  call.check_time_is_up();
  throw problem_of(search);
}

Answer finished_answer(const Call& call, const Arguments& arguments) {
  const bool needs_budget =
      call.solver.searches() && arguments.goal.locate(arguments.board).solvable;
  const Answer answer =
      call.solver.solve(arguments.board, arguments.goal, needs_budget ? call.budget() : Budget{});
  if (const auto* unfinished = std::get_if<Unfinished>(&answer)) give_up(call, *unfinished);
  call.metrics.count_boards(call.puzzle.name, 1);
  return answer;
}

std::string fresh_seed() {
  thread_local std::mt19937_64 engine(std::random_device{}());
  return std::format("{:012x}", engine() >> 16);
}

}  // namespace

Budget Call::budget() const {
  using namespace std::chrono_literals;
  if (!solver.searches()) return {};
  switch (context.lane) {
    case http::Lane::quick: throw Deferral(http::Lane::trial);
    case http::Lane::bulk: throw Deferral(http::Lane::search);
    case http::Lane::trial: return {std::min(deadline, http::Clock::now() + 50ms), context.stop};
    default: return {deadline, context.stop, search_threads};
  }
}

void Call::check_time_is_up() const {
  if (context.stop.stop_requested()) {
    throw Problem(Error::busy, "the search was called off, because the server is stopping");
  }
  if (context.lane == http::Lane::trial && http::Clock::now() < deadline) {
    throw Deferral(http::Lane::search);
  }
}

http::Response solve(const Call& call) {
  const Arguments arguments(call.request, call.puzzle, {Field::board, Field::goal});
  arguments.require(Field::board);
  std::string body;
  append_json(body, arguments.board, finished_answer(call, arguments));
  return json_response(std::move(body), call.request.method != "POST");
}

http::Response random(const Call& call) {
  const Arguments arguments(call.request, call.puzzle, {Field::steps, Field::seed, Field::goal});
  if (const int most = max_shuffle_steps(call.solver, arguments.goal); arguments.steps > most) {
    throw Problem(Error::invalid_request,
                  std::format("steps can be at most {} for this goal", most),
                  Problem::Figure{"max_steps", most});
  }
  const std::string seed = arguments.has(Field::seed) ? arguments.seed : fresh_seed();
  const auto drawn = shuffle(call.solver, arguments.goal, arguments.steps, seed, call.budget());
  if (!drawn) give_up(call, drawn.error());
  return json_response(std::format(R"({{"board":{},"steps":{},"seed":{}}})", to_json(drawn->board),
                                   drawn->steps, http::json_string(seed)),
                       arguments.has(Field::seed));
}

http::Response verify(const Call& call) {
  const Arguments arguments(call.request, call.puzzle,
                            {Field::board, Field::moves, Field::tiles, Field::goal});
  arguments.require(Field::board);
  if (arguments.has(Field::moves) == arguments.has(Field::tiles)) {
    throw Problem(Error::invalid_request, R"(give exactly one of "moves" and "tiles")");
  }
  const Answer answer = finished_answer(call, arguments);
  const Replay played = arguments.has(Field::moves) ? replay(arguments.board, arguments.moves)
                                                    : replay(arguments.board, arguments.tiles);
  const Moves* shortest = std::get_if<Moves>(&answer);
  return json_response(
      std::format(R"({{"legal":{},"solved":{},"steps":{},"optimal_steps":{},"board":{}{}}})",
                  played.legal, played.legal && played.board == arguments.goal.board(),
                  played.steps, shortest ? std::to_string(shortest->size()) : "null",
                  to_json(played.board),
                  played.legal ? "" : std::format(R"(,"illegal_at":{})", played.steps)),
      false);
}

}  // namespace tilepath::api
