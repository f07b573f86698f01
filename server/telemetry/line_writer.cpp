#include "telemetry/line_writer.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <condition_variable>
#include <mutex>
#include <string>

#include "http/memory.hpp"

namespace tilepath::telemetry {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_bytes = 2 * http::mib;

bool becomes_writable(int stream, int milliseconds) {
  pollfd watched{.fd = stream, .events = POLLOUT, .revents = 0};
  return poll(&watched, 1, milliseconds) > 0;
}

}  // namespace

struct LineWriter::Backlog {
  /// Sleeps until lines have gathered. False if they are the last.
  bool wait_for_lines() {
    std::unique_lock lock(mutex);
    news.wait(lock, [&] { return is_closing || unwritten > 0; });
    return !news.wait_for(lock, 10ms, [&] { return is_closing; });
  }

  /// Not through stdio, whose lock a blocked thread would still hold at exit.
  void write_out() {
    {
      const std::scoped_lock lock(mutex);
      if (taken.empty()) taken.swap(lines);  // The two take turns, and keep their memory.
    }
    std::string_view rest = taken;
    while (!rest.empty()) {
      // A pipe takes this much whole or not at all.
      const std::size_t size = std::min(rest.rfind('\n', PIPE_BUF - 1), rest.size() - 1) + 1;
      const ssize_t count = write(STDOUT_FILENO, rest.data(), size);
      if (count > 0) {
        is_mid_line = rest[count - 1] != '\n';
        unwritten -= std::ranges::count(rest.substr(0, count), '\n');
        rest.remove_prefix(count);
      } else if (errno == EAGAIN || errno == EINTR) {
        becomes_writable(STDOUT_FILENO, -1);
      } else {
        break;
      }
    }
    // A line that a full disk has cut is still owed, or the next would run into it.
    const std::size_t owed = is_mid_line ? rest.find('\n') + 1 : 0;
    const auto given_up = std::ranges::count(rest.substr(owed), '\n');
    unwritten -= given_up;
    lost += given_up;
    taken.erase(0, taken.size() - rest.size()).resize(owed);
  }

  std::mutex mutex;
  std::condition_variable news;
  bool is_closing = false;
  std::string lines;
  std::string taken;
  bool is_mid_line = false;
  std::atomic<std::uint64_t> unwritten = 0;
  std::atomic<std::uint64_t> lost = 0;
};

LineWriter::LineWriter() : backlog_(std::make_shared<Backlog>()) {
  std::packaged_task<void()> task([backlog = backlog_] {
    for (bool goes_on = true; goes_on; backlog->write_out()) goes_on = backlog->wait_for_lines();
  });
  ended_ = task.get_future();
  thread_ = std::thread(std::move(task));
}

LineWriter::~LineWriter() {
  {
    const std::scoped_lock lock(backlog_->mutex);
    backlog_->is_closing = true;
  }
  backlog_->news.notify_one();
  ended_.wait_for(500ms) == std::future_status::ready ? thread_.join() : thread_.detach();
  if (const std::uint64_t lost = lost_lines() + backlog_->unwritten; lost > 0) {
    tell_operator("tilepath: log lines lost: " + std::to_string(lost) + '\n');
  }
}

void LineWriter::add(std::string_view line) {
  const std::scoped_lock lock(backlog_->mutex);
  if (backlog_->lines.size() + line.size() > most_bytes) {
    count_loss();
    return;
  }
  backlog_->lines += line;
  if (backlog_->unwritten++ == 0) backlog_->news.notify_one();
}

void LineWriter::count_loss() { ++backlog_->lost; }

std::uint64_t LineWriter::lost_lines() const { return backlog_->lost; }

void tell_operator(std::string_view line) {
  if (becomes_writable(STDERR_FILENO, 100))
    std::ignore = write(STDERR_FILENO, line.data(), line.size());
}

}  // namespace tilepath::telemetry
