#include "net/connection.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <format>

namespace tilepath::net {
namespace {

using namespace std::chrono_literals;
using http::Error;
using http::kib;
using http::Problem;

/// A client that moves data at least this fast never runs out of time.
constexpr std::size_t slowest_bytes_per_second = 16 * kib;

/// When the server is crowded or stopping, what is merely waiting gets this much longer.
constexpr Clock::duration grace = 1s;

constexpr std::size_t small_buffer = 1 * kib;
constexpr std::size_t large_buffer = 256 * kib;

}  // namespace

Connection::Connection(Socket socket, Shared& shared)
    : socket_(std::move(socket)),
      shared_(shared),
      lease_(shared.memory, http::Lease::upload_ceiling) {
  socket_.non_blocking(true);
  asio::error_code already_gone;
  client_ = socket_.remote_endpoint(already_gone).address().to_string();
}

Task<void> Connection::run() {
  while (auto response = co_await next_response()) {
    const bool sent = co_await send_response(*response);
    response->record.client = client_;
    response->record.time = Clock::now() - request_start_;
    shared_.service.record(response->record);
    if (!sent) co_return;
    if (!response->keep_alive) {
      response.reset();
      co_await linger();
      co_return;
    }
    // Other connections get a turn between pipelined requests.
    if (!unread_.empty()) co_await asio::post(socket_.get_executor(), asio::deferred);
  }
}

/// Nothing if the client has no more to ask.
Task<std::optional<http::Encoded>> Connection::next_response() {
  http::RequestReader request(shared_.service);
  enter(Phase::idle, shared_.settings.idle_timeout);
  try {
    for (;;) {
      if (phase_ == Phase::idle && !unread_.empty()) {
        enter(Phase::head, shared_.settings.client_timeout);
        request_start_ = phase_start_;
      }
      const std::size_t body_before = request.body().size();
      if (request.read(unread_)) break;
      if (phase_ == Phase::head && request.head().text.empty() && unread_.empty()) {
        // Some clients send an empty line after a body.
        enter(Phase::idle, shared_.settings.idle_timeout);
      }
      if (phase_ == Phase::head && request.has_head()) {
        phase_ = Phase::body;
        if (request.head().expects_continue) co_await send("HTTP/1.1 100 Continue\r\n\r\n");
      }
      credit(request.body().size() - body_before);
      if (!co_await receive(request)) co_return std::nullopt;
    }
    auto reply =
        http::respond(shared_.service, request, {shared_.memory, request_start_}, !is_stopping());
    if (const auto* lane = std::get_if<http::Lane>(&reply)) {
      co_return co_await respond_on(*lane, request);
    }
    co_return std::get<http::Encoded>(std::move(reply));
  } catch (const Problem& problem) {
    unread_ = {};
    co_return http::refuse(shared_.service, request.head(), problem);
  }
}

/// Waits for more bytes. False if none come and no request has begun.
Task<bool> Connection::receive(const http::RequestReader& request) {
  // The buffer follows what has really arrived, so a client pays for the memory that it holds.
  const std::size_t held = request.bytes_held();
  const std::size_t size = std::clamp(2 * unread_.size() + held, small_buffer, large_buffer);
  if (!lease_.resize(held + size)) throw Problem::out_of_memory();
  if (size == buffer_.size()) {
    std::ranges::copy(unread_, buffer_.begin());
  } else {
    std::string resized(size, '\0');
    std::ranges::copy(unread_, resized.begin());
    buffer_.swap(resized);
  }

  const auto [error, count] =
      co_await socket_.async_read_some(asio::buffer(buffer_) + unread_.size(), asio::as_tuple);
  unread_ = std::string_view(buffer_).substr(0, unread_.size() + count);
  // A client that floods is never waited for, so patrol() finds no read to cancel.
  if (!error && (phase_ == Phase::idle || Clock::now() < deadline_)) co_return true;
  if (phase_ == Phase::idle) co_return false;
  if (error && error != asio::error::operation_aborted) {
    throw Problem(Error::invalid_request, "the request ended before it was whole");
  }
  throw Problem(
      Error::request_timeout,
      std::format("a request gets {:g} s, and 1 s more for each {} KiB that arrives",
                  shared_.settings.client_timeout / 1.0s, slowest_bytes_per_second / kib));
}

Task<http::Encoded> Connection::respond_on(http::Lane lane, const http::RequestReader& request) {
  if (!lease_.resize(buffer_.size() + request.bytes_held())) {
    throw Problem::out_of_memory();
  }
  stop_ = {};
  enter(Phase::working, {});
  for (;;) {
    Workers& workers = shared_.workers(lane);
    if (workers.is_full()) throw Problem(Error::busy, "too much work is queued: try again shortly");
    const http::Context context{shared_.memory, phase_start_, lane, stop_.get_token()};
    auto reply = co_await workers.run(
        [&] { return http::respond(shared_.service, request, context, !is_stopping()); });
    if (auto* response = std::get_if<http::Encoded>(&reply)) co_return std::move(*response);
    lane = std::get<http::Lane>(reply);
  }
}

Task<bool> Connection::send_response(http::Encoded& response) {
  lease_.resize(buffer_.size());
  enter(Phase::sending, shared_.settings.client_timeout);
  if (std::exchange(first_byte_sent_, false)) response.bytes.erase(0, 1);
  for (bool more = static_cast<bool>(response.stream);;) {
    // Nearly always the system takes it all at once, and there is nothing to hold or to wait for.
    std::string_view rest = response.bytes;
    asio::error_code would_block;
    rest.remove_prefix(socket_.write_some(asio::buffer(rest), would_block));
    if (!rest.empty()) {
      // A stream has its own lease, which covers a piece.
      if (!response.stream && !lease_.resize(buffer_.size() + response.bytes.capacity())) {
        co_return false;
      }
      if (!co_await send(rest)) co_return false;
    }
    response.record.bytes += response.bytes.size();
    if (!more) co_return true;
    credit(response.bytes.size() - rest.size());
    response.bytes.clear();
    more = co_await shared_.bulk.run([&] { return response.stream(response.bytes); });
  }
}

Task<bool> Connection::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto [error, count] =
        co_await socket_.async_write_some(asio::buffer(bytes), asio::as_tuple);
    if (error) co_return false;
    bytes.remove_prefix(count);
    credit(count);
  }
  co_return true;
}

/// Closing with input unread resets the connection, and the client may never see its answer.
Task<void> Connection::linger() {
  thread_local std::array<char, 64 * kib> ignored;
  asio::error_code error;
  std::ignore = socket_.shutdown(Socket::shutdown_send, error);
  lease_.resize(buffer_.size());
  enter(Phase::closing, shared_.settings.client_timeout);
  while (!error) {
    std::tie(error, std::ignore) =
        co_await socket_.async_read_some(asio::buffer(ignored), asio::as_tuple);
  }
}

void Connection::patrol(Clock::time_point now) {
  const Clock::time_point stopping_since = shared_.stopping_since;
  const bool stop_is_due = now - grace > stopping_since;
  const bool must_make_room = now < shared_.crowded_until.load() && now - grace > phase_start_;
  const bool is_waiting = phase_ == Phase::idle || phase_ == Phase::closing;

  asio::error_code ignored;
  if (now - shared_.settings.shutdown_timeout > stopping_since) {
    stop_.request_stop();
    std::ignore = socket_.close(ignored);
  } else if (phase_ == Phase::working) {
    if (stop_is_due || has_client_left()) stop_.request_stop();
  } else if (now > deadline_ || (is_waiting && stop_is_due) ||
             ((is_waiting || phase_ == Phase::head) && must_make_room)) {
    std::ignore = is_waiting ? socket_.close(ignored) : socket_.cancel(ignored);
  }
}

void Connection::enter(Phase phase, Clock::duration allowed) {
  phase_ = phase;
  phase_start_ = Clock::now();
  deadline_ = phase_start_ + allowed;
}

/// Progress earns time, but none can be saved up for a longer stall.
void Connection::credit(std::size_t bytes) {
  if (bytes == 0) return;
  const Clock::duration earned = Clock::duration(1s) * bytes / slowest_bytes_per_second;
  deadline_ = std::min(deadline_ + earned, Clock::now() + shared_.settings.client_timeout);
}

/// A client that has closed only its sending half looks like one that has left, until it is sent
/// something. So it gets the byte that every response starts with, and one that has left resets.
bool Connection::has_client_left() {
  pollfd watched{.fd = socket_.native_handle(), .events = POLLRDHUP, .revents = 0};
  if (poll(&watched, 1, 0) <= 0) return false;
  asio::error_code ignored;
  if (!first_byte_sent_) first_byte_sent_ = socket_.write_some(asio::buffer("H", 1), ignored) == 1;
  return (watched.revents & (POLLERR | POLLHUP)) != 0;
}

}  // namespace tilepath::net
