#include <algorithm>
#include <memory>

#include "api/arguments.hpp"
#include "api/operations.hpp"
#include "api/render.hpp"

namespace tilepath::api {
namespace {

using http::Problem;

/// A batch between reading it and sending its last answer. Answers can be ten times the size of
/// their boards, so it keeps the boards and renders a piece at a time, as the client takes them.
class Batch {
 public:
  Batch(const Call& call, const Budget& budget)
      : lease_(call.context.memory, http::Lease::work_ceiling),
        puzzle_(call.puzzle),
        solver_(call.solver),
        arguments_(read(call)),
        as_json_(arguments_.boards.is_json || call.request.prefers_json) {
    hold(size() * (sizeof(Board) + (solver_.searches() ? sizeof(Answer) : 0)) +
         std::min(size(), piece_size()) * answer_bytes());
    if (solver_.searches()) {
      search(call, budget);
    } else {
      call.metrics.count_boards(puzzle_.name, good().size());
    }
  }

  bool is_json() const { return as_json_; }
  bool is_one_piece() const { return size() <= piece_size(); }

  /// Returns whether more follow.
  bool append_piece(std::string& out) {
    if (as_json_ && done() == 0) out += R"({"results":[)";
    const std::size_t piece_end = std::min(done() + piece_size(), size());
    while (done() < piece_end) {
      const std::size_t run_end = bad_done_ < bad().size() ? bad()[bad_done_].good_before : size();
      if (run_end > good_done_) {
        append_good(out, std::min(run_end - good_done_, piece_end - done()));
      } else {
        if (done() > 0) out += ',';
        append_json(out, problem_of(Field::board, bad()[bad_done_++].fault, puzzle_.shape()));
      }
    }
    if (as_json_ && done() == size()) out += "]}\n";
    return done() < size();
  }

 private:
  /// What one answer can take in a piece, with the slack of a growing string.
  static constexpr std::size_t json_answer_bytes = 768;
  static constexpr std::size_t text_answer_bytes = 96;
  static constexpr std::size_t piece_bytes = 1536 * http::kib;

  const std::vector<Board>& good() const { return arguments_.boards.good; }
  const std::vector<BoardList::Bad>& bad() const { return arguments_.boards.bad; }
  std::size_t size() const { return good().size() + bad().size(); }
  std::size_t done() const { return good_done_ + bad_done_; }
  std::size_t answer_bytes() const { return as_json_ ? json_answer_bytes : text_answer_bytes; }
  std::size_t piece_size() const { return piece_bytes / answer_bytes(); }

  void hold(std::size_t bytes) {
    if (!lease_.resize(bytes)) throw Problem::out_of_memory();
  }

  Arguments read(const Call& call) {
    hold(Arguments::bytes_to_read(call.request));
    Arguments arguments(call.request, call.puzzle, {Field::boards, Field::goal});
    if (!call.request.body.empty()) arguments.require(Field::boards);
    return arguments;
  }

  /// Searches end before the answer starts, since running out of time changes its status.
  void search(const Call& call, const Budget& budget) {
    // Many boards would only use up the trial, and then start again.
    if (call.context.lane == http::Lane::trial && good().size() > 8) {
      throw Deferral(http::Lane::search);
    }
    searched_.reserve(good().size());
    solver_.solve_each(good(), arguments_.goal, budget,
                       [this](const Answer& answer) { searched_.push_back(answer); });
    std::size_t finished = 0;
    for (const Answer& answer : searched_) {
      if (const auto* unfinished = std::get_if<Unfinished>(&answer)) {
        call.check_time_is_up();
        if (!as_json_) throw problem_of(*unfinished);
      } else {
        ++finished;
      }
    }
    call.metrics.count_boards(puzzle_.name, finished);
  }

  void append_good(std::string& out, std::size_t count) {
    const auto append_next = [&](const Answer& answer) {
      if (as_json_) {
        if (done() > 0) out += ',';
        append_json(out, good()[good_done_], answer);
      } else {
        append_text(out, puzzle_.text_style, answer);
      }
      ++good_done_;
    };
    if (solver_.searches()) {
      std::ranges::for_each(std::span(searched_).subspan(good_done_, count), append_next);
    } else {
      solver_.solve_each(std::span(good()).subspan(good_done_, count), arguments_.goal, {},
                         append_next);
    }
  }

  http::Lease lease_;
  const Puzzle& puzzle_;
  const Solver& solver_;
  Arguments arguments_;
  bool as_json_;
  std::vector<Answer> searched_;
  std::size_t good_done_ = 0;
  std::size_t bad_done_ = 0;
};

}  // namespace

http::Response batch(const Call& call) {
  auto answers = std::make_unique<Batch>(call, call.budget());
  http::Response response{.content_type =
                              answers->is_json() ? json_type : "text/plain; charset=utf-8"};
  if (answers->is_one_piece()) {
    answers->append_piece(response.body);
  } else {
    response.stream = [answers = std::move(answers)](std::string& out) {
      return answers->append_piece(out);
    };
  }
  return response;
}

}  // namespace tilepath::api
