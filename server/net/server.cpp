#include "net/server.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <deque>
#include <format>
#include <thread>
#include <unordered_set>
#include <vector>

#include "net/connection.hpp"

namespace tilepath::net {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;

constexpr int most_connections = 16'384;
constexpr Clock::duration patrol_interval = 50ms;

/// One thread's connections. Threads that share none need no locks to serve them.
struct Loop {
  asio::io_context context{1};
  std::unordered_set<Connection*> connections;
};

/// Names are not looked up: a static binary cannot load the system's resolvers.
tcp::endpoint endpoint_of(const std::string& host, int port) {
  asio::error_code error;
  const auto address = asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host, error);
  if (error) throw std::runtime_error(std::format("the host {:?} is no IP address", host));
  return {address, static_cast<asio::ip::port_type>(port)};
}

tcp::acceptor listen(asio::io_context& context, const Settings& settings) try {
  const tcp::endpoint endpoint = endpoint_of(settings.host, settings.port);
  tcp::acceptor acceptor(context, endpoint.protocol());
  acceptor.set_option(tcp::acceptor::reuse_address(true));
  // Connections inherit these. Without the second, the system takes megabytes of an answer, and a
  // slow reader seems to have stalled until it has read a third of them.
  acceptor.set_option(tcp::no_delay(true));
  constexpr int most_unsent = 512 * http::kib;
  setsockopt(acceptor.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent,
             sizeof most_unsent);
  if (endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false));
  acceptor.bind(endpoint);
  acceptor.listen(most_connections);
  acceptor.non_blocking(true);
  return acceptor;
} catch (const asio::system_error& error) {
  throw std::runtime_error(std::format("cannot listen on {} port {}: {}", settings.host,
                                       settings.port, error.code().message()));
}

void raise_file_limit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

class Server {
 public:
  Server(const Settings& settings, http::Service& service)
      : loops_(settings.threads),
        acceptor_(listen(loops_.front().context, settings)),
        signals_(loops_.front().context, SIGTERM, SIGINT),
        shared_{settings, service} {
    // These take their file descriptors now, while there are some.
    for (Loop& loop : loops_) {
      asio::co_spawn(loop.context.get_executor(), patrol(loop, asio::steady_timer(loop.context)),
                     asio::detached);
    }
  }

  std::string url() const {
    const tcp::endpoint endpoint = acceptor_.local_endpoint();
    const std::string host = endpoint.address().to_string();
    return std::format("http://{}:{}", endpoint.address().is_v6() ? '[' + host + ']' : host,
                       endpoint.port());
  }

  void run() {
    signals_.async_wait([this](asio::error_code /*error*/, int /*signal*/) {
      shared_.stopping_since = Clock::now();
      acceptor_.cancel();
    });
    asio::co_spawn(loops_.front().context.get_executor(), accept(), asio::detached);
    std::vector<std::jthread> threads;
    for (std::size_t index = 1; index < loops_.size(); ++index) {
      threads.emplace_back([this, index] { loops_[index].context.run(); });
    }
    loops_.front().context.run();
  }

 private:
  Task<void> accept() {
    asio::steady_timer pause(loops_.front().context);
    for (;;) {
      // Those already in the system's queue are served even if the server is stopping.
      const bool has_room = accept_waiting();
      if (shared_.stopping_since.load() != Shared::never) break;
      if (has_room) {
        co_await acceptor_.async_wait(tcp::acceptor::wait_read, asio::as_tuple);
      } else {
        if (Clock::now() - 10s > shared_.crowded_until.load()) {
          shared_.service.warn("no room for more connections: closing those that are only waiting");
        }
        shared_.crowded_until = Clock::now() + 2 * patrol_interval;
        pause.expires_after(patrol_interval);
        co_await pause.async_wait(asio::as_tuple);
      }
    }
    acceptor_.close();
    is_listening_ = false;
  }

  /// False if it ran out of file descriptors, or reached the cap.
  bool accept_waiting() {
    while (open_connections_ < most_connections) {
      Loop& loop = loops_[accepted_ % loops_.size()];
      asio::error_code error;
      Socket socket = acceptor_.accept(loop.context, error);
      if (error == asio::error::connection_aborted) continue;
      if (error) return error == asio::error::would_block;
      ++accepted_;
      count_connections(1);
      asio::co_spawn(loop.context.get_executor(), hold(loop, std::move(socket)),
                     [this](const std::exception_ptr& /*error*/) { count_connections(-1); });
    }
    return false;
  }

  Task<void> hold(Loop& loop, Socket socket) {
    Connection connection(std::move(socket), shared_);
    loop.connections.insert(&connection);
    const auto leave = [&loop](Connection* leaving) { loop.connections.erase(leaving); };
    const std::unique_ptr<Connection, decltype(leave)> membership(&connection, leave);
    try {
      co_await connection.run();
    } catch (const std::exception& error) {
      shared_.service.warn(std::format("a connection failed: {}", error.what()));
    }
  }

  /// Keeps its loop running for as long as the server may need it.
  Task<void> patrol(Loop& loop, asio::steady_timer timer) {
    while (is_listening_ || open_connections_ > 0) {
      timer.expires_after(patrol_interval);
      co_await timer.async_wait(asio::as_tuple);
      const Clock::time_point now = Clock::now();
      for (Connection* connection : loop.connections) connection->patrol(now);
      if (&loop == &loops_.front()) return_freed_memory();
    }
  }

  /// glibc keeps small blocks that were freed, and maps large ones beside them. Without this, many
  /// small uploads and then a few large ones would hold the memory budget twice.
  void return_freed_memory() {
    constexpr std::size_t per_connection = 4 * http::kib;
    const std::size_t in_use = shared_.memory + open_connections_ * per_connection;
    most_in_use_ = std::max(most_in_use_, in_use);
    if (most_in_use_ - in_use < 16 * http::mib) return;
    most_in_use_ = in_use;
    shared_.bulk.run([] { return malloc_trim(0); })(asio::detached);
  }

  void count_connections(int change) {
    open_connections_ += change;
    shared_.service.count_connections(change);
  }

  std::deque<Loop> loops_;
  tcp::acceptor acceptor_;
  asio::signal_set signals_;
  Shared shared_;
  std::size_t accepted_ = 0;
  std::size_t most_in_use_ = 0;  // Since memory was last returned.
  std::atomic<int> open_connections_ = 0;
  std::atomic<bool> is_listening_ = true;
};

}  // namespace

void serve(const Settings& settings, http::Service& service,
           const std::function<void(const std::string& url)>& on_listening) {
  raise_file_limit();
  Server server(settings, service);
  on_listening(server.url());
  server.run();
}

void expect_ok(const std::string& host, int port, const std::string& path) {
  tcp::iostream stream;
  stream.expires_after(2s);
  stream.connect(endpoint_of(host, port));  // To connect, 0.0.0.0 and :: stand for this machine.
  stream << "GET " << path << " HTTP/1.0\r\n\r\n" << std::flush;
  std::string version;
  int status = 0;
  stream >> version >> status;
  if (status == 200) return;
  throw std::runtime_error(
      std::format("{} on {} port {}: {}", path, host, port,
                  stream.error() ? stream.error().message() : std::format("status {}", status)));
}

}  // namespace tilepath::net
