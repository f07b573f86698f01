#include "net/connection.hpp"

#include <linux/sock_diag.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <format>

#include "http/response.hpp"

namespace tilepath::net {
namespace {

using namespace std::chrono_literals;
using http::Error;
using http::kib;
using http::Problem;
using Next = Exchange::Next;
using Stage = Exchange::Stage;

/// A client that moves data at least this fast never runs out of time.
constexpr std::size_t slowest_bytes_per_second = 16 * kib;

constexpr std::size_t small_buffer = 1 * kib;
constexpr std::size_t large_buffer = 256 * kib;

/// What a socket may hold uncounted: the last small answer, until it is acknowledged.
constexpr std::size_t free_socket_bytes = 4 * kib;

std::size_t bytes_held_by(Socket& socket) {
  std::array<std::uint32_t, SK_MEMINFO_VARS> memory{};
  socklen_t size = sizeof memory;
  getsockopt(socket.native_handle(), SOL_SOCKET, SO_MEMINFO, memory.data(), &size);
  const std::size_t bytes = memory[SK_MEMINFO_RMEM_ALLOC] + memory[SK_MEMINFO_WMEM_QUEUED];
  return bytes > free_socket_bytes ? bytes : 0;
}

}  // namespace

Connection::Connection(Socket socket, Site& site, const Timeouts& timeouts)
    : socket_(std::move(socket)),
      site_(site),
      timeouts_(timeouts),
      timer_(std::make_shared<asio::steady_timer>(socket_.get_executor())),
      lease_(site.memory) {
  socket_.non_blocking(true);
  ErrorCode already_gone;
  peer_ = socket_.remote_endpoint(already_gone).address().to_string();
}

/// Most requests arrive whole and leave whole, and then start no other coroutine.
Awaitable<void> Connection::run() {
  for (;;) {
    // An idle connection holds next to nothing, so a request works in memory that is in the cache.
    exchange_.reset();
    std::string().swap(output_);
    if (unread_.empty()) {
      input_.resize(small_buffer);
      const auto [error, count] =
          co_await socket_.async_read_some(asio::buffer(input_), asio::as_tuple);
      if (error) co_return co_await close(false);
      unread_ = std::string_view(input_).substr(0, count);
      request_start_ = last_received_ = Clock::now();
    }
    exchange_ = std::make_unique<Exchange>(site_, peer_, [this] { wake(); });
    Exchange& exchange = *exchange_;
    if (!exchange.read(unread_, output_)) {
      if (!co_await read_rest(exchange)) co_return co_await close(false);
    }

    start_response();
    Next next = exchange.write(output_);
    bool is_there = true;
    if (next == Next::write || !unread_.empty() || !send_at_once()) {
      is_there = co_await write_rest(exchange, next);
    }
    end_response(exchange, is_there);
    if (!is_there || next == Next::reset) co_return reset();
    if (next == Next::close) co_return co_await close(true);
  }
}

/// False if the connection ends before a request has begun.
Awaitable<bool> Connection::read_rest(Exchange& exchange) {
  body_credited_ = 0;
  do {
    if (!output_.empty() && !send_at_once()) co_await send_rest();
    expect_more(exchange);
    if (!make_room(exchange) && !co_await wait_for_room(exchange)) continue;
    const auto [error, count] =
        co_await socket_.async_read_some(asio::buffer(input_) + unread_.size(), asio::as_tuple);
    if (error && wait_ == Wait::request) co_return false;
    receive(exchange, count);
  } while (!exchange.read(unread_, output_));
  co_return true;
}

void Connection::expect_more(const Exchange& exchange) {
  const bool has_begun = !unread_.empty() || exchange.stage() > Stage::unbegun;
  const bool had_begun = wait_ != Wait::request;
  if (has_begun != had_begun) begin(Wait::request);  // Empty lines begin nothing.
  if (!has_begun) return;
  wait_ = exchange.stage() == Stage::body ? Wait::body : Wait::head;
  credit(exchange.body_size() - std::exchange(body_credited_, exchange.body_size()));
}

void Connection::receive(Exchange& exchange, std::size_t count) {
  unread_ = std::string_view(input_).substr(0, unread_.size() + count);
  last_received_ = Clock::now();
  if (wait_ == Wait::request) {
    request_start_ = last_received_;
  } else if (is_late_) {  // Even with a count: a client that floods leaves no read to cancel.
    exchange.refuse(timeout());
  } else if (count == 0 && socket_.is_open()) {
    exchange.refuse(http::invalid_request("the request ended before it was whole"));
  }
}

/// The buffer follows what has really arrived, so a client pays for the memory that it holds.
bool Connection::make_room(Exchange& exchange) {
  const std::size_t size =
      std::clamp(2 * unread_.size() + exchange.body_size(), small_buffer, large_buffer);
  if (!exchange.make_room(size)) return false;
  if (size != input_.size()) {
    std::string resized(size, '\0');
    std::ranges::copy(unread_, resized.begin());
    input_.swap(resized);
  } else if (unread_.data() != input_.data()) {
    std::ranges::copy(unread_, input_.begin());
  }
  unread_ = std::string_view(input_).substr(0, unread_.size());
  return true;
}

/// Refuses the request if there is none.
Awaitable<bool> Connection::wait_for_room(Exchange& exchange) {
  const Wait before = std::exchange(wait_, Wait::server);
  bool has_room = false;
  for (const http::Waiter waiter(exchange.lease(), 0); !has_room && waiter.has_hope();) {
    // In a crowd, those who have waited longest make way for newcomers.
    const auto waited = std::chrono::floor<std::chrono::milliseconds>(waiter.waited());
    const std::size_t spare = site_.waiting_uploads.limit() * waited / (waited + 1s);
    http::Lease unread(site_.waiting_uploads);
    if (!socket_.is_open() || !unread.resize(bytes_held_by(socket_), spare)) break;
    co_await pause();
    has_room = make_room(exchange);
  }
  begin(before);
  if (!has_room) exchange.refuse(Problem::out_of_memory());
  co_return has_room;
}

void Connection::start_response() {
  wait_ = Wait::server;
  if (unread_.empty() && input_.size() > small_buffer) std::string().swap(input_);
  bytes_sent_ = 0;
  has_sent_interim_ = false;
  last_seen_open_ = {};
}

/// Goes on until `next` is no longer to write. False if the client has left.
Awaitable<bool> Connection::write_rest(Exchange& exchange, Next& next) {
  for (;; next = exchange.write(output_)) {
    const bool is_last = next != Next::write;
    if (output_.empty() && !is_last) {
      if (!co_await wait_for_news(exchange)) co_return false;
      continue;
    }
    if (!send_at_once() && !co_await send_rest()) co_return false;
    // Other connections get a turn between pieces, and between pipelined requests.
    if (!is_last || !unread_.empty()) co_await asio::post(socket_.get_executor(), asio::deferred);
    if (is_last) co_return true;
  }
}

void Connection::end_response(Exchange& exchange, bool was_delivered) {
  const Clock::time_point end = begin(Wait::request);
  exchange.record(end - request_start_, bytes_sent_, !was_delivered && socket_.is_open());
  request_start_ = end;  // If the next request is here already.
}

/// False if the client has left.
Awaitable<bool> Connection::wait_for_news(Exchange& exchange) {
  wait_ = Wait::server;
  co_await pause();
  if (!socket_.is_open()) co_return false;
  if (!count_memory()) exchange.refuse(Problem::out_of_memory());
  co_return !has_client_left(exchange);
}

/// A client that has left looks like one that has closed only its sending half, and still reads.
bool Connection::has_client_left(const Exchange& exchange) {
  pollfd watched{.fd = socket_.native_handle(), .events = POLLRDHUP, .revents = 0};
  if (poll(&watched, 1, 0) <= 0) {
    last_seen_open_ = Clock::now();
    return false;
  }
  if ((watched.revents & (POLLERR | POLLHUP)) != 0) return true;
  // If it has left, whatever is sent comes back as an error.
  if (exchange.allows_interim_response()) {
    if (!std::exchange(has_sent_interim_, true)) output_ = http::interim_response;
    return false;
  }
  // With nothing to send, go by the time: those who close a half do so right after the request.
  return last_seen_open_ > last_received_ + 250ms;
}

/// False if some output is left, or it is time to count what the system holds.
bool Connection::send_at_once() {
  ErrorCode told_by_the_next_write;
  const std::size_t count = socket_.write_some(asio::buffer(output_), told_by_the_next_write);
  bytes_sent_ += count;
  sent_since_count_ += count;
  output_.erase(0, count);
  return output_.empty() && sent_since_count_ <= free_socket_bytes;
}

Awaitable<bool> Connection::send_rest() {
  std::string_view rest = output_;
  if (wait_ != Wait::reader) begin(Wait::reader);
  if (!count_memory()) drop(Problem::out_of_memory());
  while (!rest.empty() && socket_.is_open()) {
    const auto [error, count] =
        co_await socket_.async_write_some(asio::buffer(rest), asio::as_tuple);
    if (error) break;
    rest.remove_prefix(count);
    bytes_sent_ += count;
    sent_since_count_ += count;
  }
  output_.clear();
  co_return rest.empty() && socket_.is_open();
}

/// Until there is news, or it is time to look again.
Awaitable<void> Connection::pause() {
  timer_->expires_after(check_interval);
  co_await timer_->async_wait(asio::as_tuple);
}

void Connection::wake() noexcept try {
  asio::post(timer_->get_executor(), [timer = timer_] { timer->cancel(); });
} catch (...) {  // NOLINT(bugprone-empty-catch): the pause ends by itself
}

Awaitable<void> Connection::close(bool expects_input) {
  exchange_.reset();
  std::string().swap(input_);
  begin(Wait::close);
  ErrorCode error;
  std::ignore = socket_.shutdown(Socket::shutdown_send, error);
  // Closing with input unread resets the connection, and the client may never see its answer.
  while (expects_input && !error) {
    thread_local std::string ignored(64 * kib, '\0');
    std::tie(error, std::ignore) =
        co_await socket_.async_read_some(asio::buffer(ignored), asio::as_tuple);
    last_received_ = Clock::now();
  }
  // Closing with output unread would leave that in the system, uncounted.
  while (socket_.is_open() && count_memory() && in_socket_ > 0) co_await pause();
  if (in_socket_ > 0) reset();
}

void Connection::check_deadline(Clock::time_point now, bool is_crowded) {
  if (!socket_.is_open()) return;
  if (site_.has_been_stopping_for(timeouts_.shutdown, now)) {
    drop({Error::busy, "the server has stopped"});
    return;
  }
  if (wait_ == Wait::server) return;
  renew_events(now);

  const bool holds_memory = wait_ == Wait::reader || lease_.size() > 0;
  const bool has_room = !holds_memory || count_memory();
  const bool is_between_requests = wait_ == Wait::request || wait_ == Wait::close;
  const bool is_in_the_way = (is_crowded && (is_between_requests || wait_ == Wait::head)) ||
                             ((holds_memory || (exchange_ && exchange_->lease().size() > 0)) &&
                              site_.memory.is_short(now));
  const Clock::duration behind = now - on_schedule_until_;
  const bool is_late = !has_room || (is_in_the_way && behind > grace) ||
                       behind > (wait_ == Wait::request ? timeouts_.idle : timeouts_.client);

  ErrorCode ignored;
  if (is_between_requests && site_.has_been_stopping_for(grace, now)) {
    std::ignore = socket_.close(ignored);  // The system still delivers what it has.
  } else if (is_late && (wait_ == Wait::reader || wait_ == Wait::close)) {
    drop(timeout());
  } else if (is_late) {
    is_late_ = true;
    std::ignore = socket_.cancel(ignored);
  }
}

/// If the end of the input came with its last bytes, no event tells of it. Any new wait makes
/// epoll report again.
void Connection::renew_events(Clock::time_point now) {
  if (last_renewed_ >= last_received_ || now - last_received_ < check_interval) return;
  socket_.async_wait(Socket::wait_write, asio::detached);
  last_renewed_ = now;
}

/// A container's limit counts the system's buffers too. False if there is no room for it all.
bool Connection::count_memory() {
  const std::size_t before = in_socket_ + std::exchange(sent_since_count_, 0);
  in_socket_ = bytes_held_by(socket_);
  if (before > in_socket_) credit(before - in_socket_);
  const std::size_t untaken = exchange_ ? exchange_->untaken_size() : 0;
  const std::size_t bytes = input_.size() + output_.capacity() + untaken + in_socket_;
  return lease_.resize(bytes, http::spare_of_answer(bytes));
}

Clock::time_point Connection::begin(Wait wait) {
  wait_ = wait;
  is_late_ = false;
  return on_schedule_until_ = Clock::now();
}

/// Progress earns time, but none can be saved up for a longer stall.
void Connection::credit(std::size_t bytes) {
  const Clock::duration earned = Clock::duration(1s) * bytes / slowest_bytes_per_second;
  on_schedule_until_ = std::min(on_schedule_until_ + earned, Clock::now());
}

Problem Connection::timeout() const {
  return {Error::request_timeout,
          std::format("a request gets {:g} s, or {:g} s while the server is short of room, and 1 s "
                      "more for each {} KiB that arrives",
                      timeouts_.client / 1.0s, grace / 1.0s, slowest_bytes_per_second / kib)};
}

void Connection::drop(const Problem& why) {
  reset();
  if (exchange_) exchange_->refuse(why);
}

/// Unlike a plain close, this frees the system's buffers at once.
void Connection::reset() {
  ErrorCode ignored;
  std::ignore = socket_.set_option(Socket::linger(true, 0), ignored);
  std::ignore = socket_.close(ignored);
}

}  // namespace tilepath::net
