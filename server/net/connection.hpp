#pragma once

#include <boost/asio.hpp>
#include <memory>
#include <string>

#include "net/address.hpp"
#include "net/exchange.hpp"
#include "net/server.hpp"

namespace tilepath::net {

using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
template <typename Result>
using Awaitable = asio::awaitable<Result, Executor>;

/// How often deadlines are checked, which is cheaper than setting a timer for each request.
inline constexpr Clock::duration check_interval = std::chrono::milliseconds(50);

/// One client's requests, answered in order. It never blocks its thread, and never leaves it.
class Connection {
 public:
  Connection(Socket socket, Site& site, const Timeouts& timeouts);

  Awaitable<void> run();

  /// Ends a wait for the client that has lasted too long. `is_crowded` means that new clients are
  /// waiting for a connection to close.
  void check_deadline(Clock::time_point now, bool is_crowded);

 private:
  /// What it is waiting for.
  enum class Wait : std::uint8_t { request, head, body, server, reader, close };

  Awaitable<bool> read_rest(Exchange& exchange);
  Awaitable<bool> wait_for_room(Exchange& exchange);
  Awaitable<bool> write_rest(Exchange& exchange, Exchange::Next& next);
  Awaitable<bool> wait_for_news(Exchange& exchange);
  Awaitable<bool> send_rest();
  Awaitable<void> pause();
  Awaitable<void> close(bool expects_input);

  void expect_more(const Exchange& exchange);
  bool make_room(Exchange& exchange);
  void receive(Exchange& exchange, std::size_t count);
  void start_response();
  void end_response(Exchange& exchange, bool was_delivered);
  bool send_at_once();
  bool count_memory();
  bool has_client_left(const Exchange& exchange);
  Clock::time_point begin(Wait wait);
  void renew_events(Clock::time_point now);
  void credit(std::size_t bytes);
  void wake() noexcept;
  http::Problem timeout() const;
  void drop(const http::Problem& why);
  void reset();

  Socket socket_;
  Site& site_;
  const Timeouts& timeouts_;
  std::string peer_;
  std::shared_ptr<asio::steady_timer> timer_;  // A call to wake it may outlive the connection.
  std::unique_ptr<Exchange> exchange_;

  std::string input_;
  std::string_view unread_;  // Within input_.
  std::string output_;
  std::size_t bytes_sent_ = 0;        // Of this response.
  std::size_t in_socket_ = 0;         // What the system held for us when last asked,
  std::size_t sent_since_count_ = 0;  // and what it has been given since.
  http::Lease lease_;

  Wait wait_ = Wait::request;
  Clock::time_point request_start_;
  Clock::time_point last_received_;
  Clock::time_point last_seen_open_;
  Clock::time_point last_renewed_;
  Clock::time_point on_schedule_until_ =
      Clock::now();  // How far the client's bytes have paid for the wait.
  std::size_t body_credited_ = 0;
  bool is_late_ = false;
  bool has_sent_interim_ = false;
};

}  // namespace tilepath::net
