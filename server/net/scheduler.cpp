#include "net/scheduler.hpp"

#include <unistd.h>

#include <algorithm>
#include <ranges>

#include "http/problem.hpp"
#include "net/ordered_parts.hpp"

namespace tilepath::net {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_jobs = 1024;
/// New jobs get short turns, so that hundreds of them hardly delay the next.
constexpr Clock::duration shortest_turn = 100us;
constexpr Clock::duration longest_turn = http::Part::usual_time;

}  // namespace

struct Scheduler::Entry {
  Entry(http::Series series, std::function<void()> tell)
      : parts(std::move(series)), on_news(std::move(tell)) {}

  OrderedParts parts;
  std::function<void()> on_news;
  std::weak_ptr<SharedWork> shared_work;
  Clock::duration usage{};
  Clock::time_point last_progress;
  int running = 0;
  bool is_queued = false;
  bool is_abandoned = false;
  bool awaits_news = false;
};

void Scheduler::grow_to(int threads) {
  const std::scoped_lock lock(mutex_);
  while (std::ssize(threads_) < threads) {
    threads_.emplace_back([this](const std::stop_token& stop) {
      // NOLINTNEXTLINE(concurrency-mt-unsafe): Linux has a niceness for each thread
      if (owner_ == Owner::serves) std::ignore = nice(5);
      work(stop);
    });
  }
}

Scheduler::Job Scheduler::start(http::Series series, FirstTurn first_turn,
                                std::function<void()> on_news) {
  Job job(std::make_shared<Entry>(std::move(series), std::move(on_news)));
  OrderedParts& parts = job.entry_->parts;
  if (first_turn == FirstTurn::here) {
    Clock::time_point retry_at;
    for (Clock::duration left = shortest_turn; left > 0s;) {
      OrderedParts::Slot* slot = parts.next_slot(1, {}, retry_at);
      if (slot == nullptr) break;
      parts.claim(*slot).run(parts.series(), left);
      // A lone item needs no timing, and the clock costs a fiftieth of a request.
      const auto took = parts.series().size == 1 ? 0s : slot->part.turns.spent();
      parts.release(*slot, took, 1);
      left -= took;
      if (slot->stage != OrderedParts::Stage::finished) break;
    }
  }
  if (parts.items_done() == parts.series().size) return job;

  const std::scoped_lock lock(mutex_);
  if (queue_.size() >= most_jobs) {
    throw http::Problem(http::Error::busy, "too much work is queued: try again shortly");
  }
  update_queue(job.entry_);
  job.scheduler_ = this;
  return job;
}

Scheduler::Load Scheduler::load() const {
  const std::scoped_lock lock(mutex_);
  const auto running = std::ranges::count_if(queue_, [](auto& entry) { return entry->running; });
  return {static_cast<int>(std::ssize(queue_) - running), static_cast<int>(running)};
}

void Scheduler::work(const std::stop_token& stop) {
  Lock lock(mutex_);
  while (!stop.stop_requested()) {
    Clock::time_point retry_at = Clock::now() + 1h;
    if (give_turn(lock, retry_at) || lend_thread(lock)) continue;
    wake_.wait_until(lock, stop, retry_at, [&, seen = wake_calls_] { return wake_calls_ != seen; });
  }
}

bool Scheduler::work_for(const Job& job, Clock::time_point end) {
  Lock lock(mutex_);
  while (!job.entry_->parts.has_news()) {
    if (Clock::now() >= end) return false;
    Clock::time_point retry_at = end;
    if (!give_turn(lock, retry_at) && !lend_thread(lock)) wake_.wait_until(lock, retry_at);
  }
  return true;
}

/// False if no job can use one now.
bool Scheduler::give_turn(Lock& lock, Clock::time_point& retry_at) {
  const Clock::time_point start = Clock::now();
  const bool goes_by_wait = time_by_wait_ < time_by_usage_;
  const auto place = [&](const Entry& entry) {
    return goes_by_wait ? entry.last_progress.time_since_epoch() : entry.usage;
  };

  const std::size_t threads = threads_.size() + (owner_ == Owner::works ? 1 : 0);
  std::shared_ptr<Entry> chosen;
  for (const std::shared_ptr<Entry>& entry : queue_ | std::views::reverse) {
    if (owner_ == Owner::serves && chosen && place(*chosen) <= place(*entry)) continue;
    if (entry->parts.next_slot(threads, start, retry_at) != nullptr) chosen = entry;
  }
  if (!chosen) return false;

  Entry& entry = *chosen;
  OrderedParts::Slot& slot = entry.parts.claim(*entry.parts.next_slot(threads, start, retry_at));
  const auto length = std::clamp(entry.usage, shortest_turn, longest_turn);
  ++entry.running;
  lock.unlock();
  slot.run(entry.parts.series(), length);
  const Clock::time_point now = Clock::now();
  lock.lock();

  entry.usage += now - start;
  (goes_by_wait ? time_by_wait_ : time_by_usage_) += now - start;
  if (slot.state == Turns::State::waiting) {
    slot.retry_at = now + std::clamp<Clock::duration>((now - entry.last_progress) / 8, 500us, 50ms);
  } else {
    entry.last_progress = now;
  }
  if (const auto shared = slot.part.turns.shared_work()) entry.shared_work = shared;
  entry.parts.release(slot, now - start, entry.running--);
  update_queue(chosen);
  if (!entry.is_abandoned && entry.parts.has_news() && std::exchange(entry.awaits_news, false)) {
    entry.on_news ? entry.on_news() : wake_.notify_all();
  }
  return true;
}

/// A thread that no job has a part for joins a search. False if none takes help.
bool Scheduler::lend_thread(Lock& lock) {
  for (const std::shared_ptr<Entry>& queued : queue_) {
    const std::shared_ptr<SharedWork> shared = queued->shared_work.lock();
    if (!shared) continue;
    const std::shared_ptr<Entry> entry = queued;  // The queue may change meanwhile.
    lock.unlock();
    const bool was_of_use = shared->work_until(Clock::now() + longest_turn);
    lock.lock();
    if (!was_of_use) entry->shared_work.reset();
    return true;
  }
  return false;
}

void Scheduler::update_queue(const std::shared_ptr<Entry>& entry) {
  const bool belongs = !entry->is_abandoned && entry->parts.wants_threads();
  if (belongs && !entry->is_queued) {
    queue_.push_back(entry);
    entry->last_progress = Clock::now();
  }
  if (!belongs && entry->is_queued) std::erase(queue_, entry);
  entry->is_queued = belongs;
  if (!belongs) return;
  ++wake_calls_;
  wake_.notify_one();
}

Scheduler::Job::~Job() {
  if (!entry_ || scheduler_ == nullptr) return;
  const Lock held = lock();
  entry_->is_abandoned = true;
  scheduler_->update_queue(entry_);
}

bool Scheduler::Job::take(std::string& out) {
  const Lock held = lock();
  const std::size_t size_before = out.size();
  const bool goes_on = entry_->parts.take(out);
  entry_->awaits_news = out.size() == size_before;
  if (scheduler_ != nullptr) scheduler_->update_queue(entry_);
  return goes_on;
}

Scheduler::Job::Status Scheduler::Job::status() const {
  const Lock held = lock();
  const bool waits = entry_->is_queued && entry_->running == 0;
  return {waits ? Clock::now() - entry_->last_progress : Clock::duration{},
          entry_->parts.bytes_held(), entry_->parts.items_done(), entry_->parts.lower_bound()};
}

Scheduler::Lock Scheduler::Job::lock() const {
  return scheduler_ == nullptr ? Lock() : Lock(scheduler_->mutex_);
}

}  // namespace tilepath::net
