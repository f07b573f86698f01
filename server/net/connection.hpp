#pragma once

#include <asio.hpp>
#include <atomic>
#include <optional>
#include <stop_token>
#include <string>

#include "http/codec.hpp"
#include "net/server.hpp"
#include "net/workers.hpp"

namespace tilepath::net {

using http::Clock;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
template <typename T>
using Task = asio::awaitable<T, Executor>;

/// What all connections have in common.
struct Shared {
  static constexpr Clock::time_point never = Clock::time_point::max();

  const Settings& settings;
  http::Service& service;
  Workers bulk{8};
  Workers trial{4};
  Workers search{8};
  http::MemoryInUse memory = 0;
  std::atomic<Clock::time_point> stopping_since = never;
  /// Until then, new clients are waiting for a connection to close.
  std::atomic<Clock::time_point> crowded_until = Clock::time_point::min();

  Workers& workers(http::Lane lane) {
    if (lane == http::Lane::bulk) return bulk;
    return lane == http::Lane::trial ? trial : search;
  }
};

/// One client's requests, answered in order. It never blocks its thread, and never leaves it.
class Connection {
 public:
  Connection(Socket socket, Shared& shared);

  Task<void> run();

  /// Ends whatever is overdue or no longer wanted. Called several times a second, which is
  /// cheaper than setting a timer for each request.
  void patrol(Clock::time_point now);

 private:
  enum class Phase : std::uint8_t { idle, head, body, working, sending, closing };

  Task<std::optional<http::Encoded>> next_response();
  Task<bool> receive(const http::RequestReader& request);
  Task<http::Encoded> respond_on(http::Lane lane, const http::RequestReader& request);
  Task<bool> send(std::string_view bytes);
  Task<bool> send_response(http::Encoded& response);
  Task<void> linger();

  void enter(Phase phase, Clock::duration allowed);
  void credit(std::size_t bytes);
  bool has_client_left();
  bool is_stopping() const { return shared_.stopping_since.load() != Shared::never; }

  Socket socket_;
  Shared& shared_;
  std::string client_;
  std::string buffer_;
  std::string_view unread_;  // Within buffer_.
  http::Lease lease_;

  Phase phase_ = Phase::idle;
  Clock::time_point phase_start_;
  Clock::time_point deadline_;
  Clock::time_point request_start_;
  bool first_byte_sent_ = false;  // Of the coming response.
  std::stop_source stop_{std::nostopstate};
};

}  // namespace tilepath::net
