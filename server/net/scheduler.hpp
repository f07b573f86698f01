#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "http/series.hpp"

namespace tilepath::net {

/// Shares a few threads among jobs, in turns of a millisecond, and starts no work again. Half of
/// the time goes to the job that has had least, so short work overtakes long. The other half goes
/// to the job that has waited longest, so a stream of short work starves none.
class Scheduler {
  struct Entry;

 public:
  /// A series under way. Destroying it abandons the work, without waiting for a running turn.
  /// The scheduler must outlive it.
  class Job {
   public:
    struct Status {
      Clock::duration waited;  ///< Since it last got anywhere, unless its own reader holds it up.
      std::size_t bytes_held;  ///< Text that has not been taken.
      std::size_t items_done;
      int lower_bound;  ///< Of the earliest search that is under way.
    };

    Job(Job&&) noexcept = default;
    Job& operator=(Job&&) = delete;
    ~Job();

    /// Appends the text that is ready, and returns whether the job goes on. Once the text before
    /// it has been taken, throws what a part threw. Work pauses while much text lies untaken.
    bool take(std::string& out);

    Status status() const;

   private:
    friend class Scheduler;

    explicit Job(std::shared_ptr<Entry> entry) : entry_(std::move(entry)) {}
    std::unique_lock<std::mutex> lock() const;

    std::shared_ptr<Entry> entry_;
    Scheduler* scheduler_ = nullptr;  // Null if it never left the thread that started it.
  };

  enum class FirstTurn : std::uint8_t {
    here,  ///< A short one on the calling thread, in which most requests are answered.
    queued,
  };

  struct Load {
    int queued;
    int running;
  };

  enum class Owner : std::uint8_t {
    serves,  ///< Its own threads come first, so the scheduler's have a lower priority.
    works,   ///< It takes turns too, by work_for(), and wants its jobs done in order.
  };

  /// Starts all its threads now, or throws.
  explicit Scheduler(int threads, Owner owner = Owner::serves) : owner_(owner) { grow_to(threads); }

  /// For an owner that works, and finds that it can use more help.
  void grow_to(int threads);

  /// After a take() that gave nothing, `on_news` is called once when there is more: on any thread,
  /// under the scheduler's lock, and never once the Job is gone. Throws a Problem if too many jobs
  /// are under way and the first turn did not finish this one.
  Job start(http::Series series, FirstTurn first_turn, std::function<void()> on_news);

  /// Gives turns on this thread until a job with no `on_news` has news. False if it has none by
  /// then.
  bool work_for(const Job& job, Clock::time_point end);

  Load load() const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  void work(const std::stop_token& stop);
  bool give_turn(Lock& lock, Clock::time_point& retry_at);
  bool lend_thread(Lock& lock);
  void update_queue(const std::shared_ptr<Entry>& entry);

  Owner owner_;
  mutable std::mutex mutex_;  // Guards the queue, and every entry that has been in it.
  std::condition_variable_any wake_;
  std::uint64_t wake_calls_ = 0;
  std::vector<std::shared_ptr<Entry>> queue_;  // Jobs that want threads, the newest last.
  Clock::duration time_by_usage_{};
  Clock::duration time_by_wait_{};
  std::vector<std::jthread> threads_;
};

}  // namespace tilepath::net
