#include "net/scheduler.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <latch>

namespace tilepath {
namespace {

using net::Scheduler;

void use_up(const Turns& turns) { std::this_thread::sleep_until(turns.end()); }

/// Short jobs, each of which starts the next. So one is always waiting, and has had nothing yet.
class Stream : public testing::Test {
 protected:
  static constexpr std::size_t most_short_jobs = 20'000;

  Scheduler::Job start(std::move_only_function<Task<>(http::Part&) const> write) {
    return scheduler.start({.write = std::move(write)}, Scheduler::FirstTurn::queued, [] {});
  }

  void start_short_job() {
    short_jobs.push_back(start([this](http::Part& part) -> Task<> {
      use_up(part.turns);
      if (has_long_job_ended || short_jobs.size() == most_short_jobs) {
        stream_ended.count_down();
      } else {
        start_short_job();
      }
      co_return;
    }));
  }

  std::latch stream_ended{1};
  bool has_long_job_ended = false;
  Scheduler scheduler{1};
  std::deque<Scheduler::Job> short_jobs;
};

TEST_F(Stream, AndALongJobBothGetTurns) {
  std::latch long_job_ended{1};
  std::size_t short_jobs_meanwhile = 0;
  const Scheduler::Job long_job = start([&](http::Part& part) -> Task<> {
    start_short_job();
    for (int turn = 0; turn < 30; ++turn) {
      use_up(part.turns);
      co_await part.turns.checkpoint();
    }
    short_jobs_meanwhile = short_jobs.size();
    has_long_job_ended = true;
    long_job_ended.count_down();
  });
  stream_ended.wait();
  long_job_ended.wait();
  EXPECT_GT(short_jobs_meanwhile, 1U);
  EXPECT_LT(short_jobs_meanwhile, most_short_jobs);
}

}  // namespace
}  // namespace tilepath
