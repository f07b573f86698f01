#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <asio.hpp>
#include <atomic>
#include <memory>
#include <mutex>
#include <type_traits>

namespace tilepath::net {

/// Threads for work that would hold up the connections, behind a queue of bounded length.
/// They outnumber the cores, so that the system shares time and short work overtakes long.
class Workers {
 public:
  explicit Workers(int threads) : threads_(threads) {}

  bool is_full() const { return jobs_ >= most_jobs; }

  /// To be awaited for the job's result or exception.
  template <typename Job>
  auto run(Job job) {
    // Threads that started at boot would delay the first answer.
    std::call_once(started_, [this] { pool_ = std::make_unique<asio::thread_pool>(threads_); });
    ++jobs_;
    return asio::co_spawn(*pool_, perform(std::move(job)), asio::deferred);
  }

 private:
  static constexpr int most_jobs = 256;

  template <typename Job>
  asio::awaitable<std::invoke_result_t<Job>> perform(Job job) {
    // On Linux each thread has its own priority. Small requests are to get the processor first,
    // but at a still lower priority, other programs could starve a search past its deadline.
    [[maybe_unused]] thread_local const int lowered = setpriority(PRIO_PROCESS, gettid(), 5);
    --jobs_;
    co_return job();
  }

  int threads_;
  std::once_flag started_;
  std::unique_ptr<asio::thread_pool> pool_;
  std::atomic<int> jobs_ = 0;  // That wait for a thread.
};

}  // namespace tilepath::net
