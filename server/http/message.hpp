#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "http/memory.hpp"

namespace tilepath::http {

using Clock = std::chrono::steady_clock;

/// The threads that a request runs on.
enum class Lane : std::uint8_t {
  quick,   ///< Those that hold the connections, for microseconds at a time.
  bulk,    ///< For large bodies and long answers.
  trial,   ///< For searches that may well be short, so that they never wait behind long ones.
  search,  ///< For work that may take seconds.
};

struct Context {
  MemoryInUse& memory;
  Clock::time_point received;
  Lane lane = Lane::quick;
  std::stop_token stop;  ///< Set when the client has left or the server is stopping.
};

struct Request {
  std::string_view method;
  std::string_view path;   ///< Decoded.
  std::string_view query;  ///< As it was sent.
  std::string_view content_type;
  std::string_view content_encoding;
  std::string_view origin;
  bool prefers_json = false;
  std::string_view body;
};

/// Appends the next piece of a long answer, and returns whether more follow.
using Stream = std::move_only_function<bool(std::string& out)>;

struct Response {
  int status = 200;
  std::string_view content_type;
  std::string body;
  std::string_view cache_control = "no-store";
  std::vector<std::pair<std::string_view, std::string_view>> headers;
  Stream stream;  ///< If set, it stands in for `body`.
};

/// The answer, or the lane on which to ask again.
using Reply = std::variant<Response, Lane>;

/// What is known of a request once its answer has been sent.
struct Record {
  std::string_view client;
  std::string method;
  std::string path;
  int status = 0;
  std::size_t bytes = 0;
  Clock::duration time{};
};

class Problem;

/// What the server serves. It is called from many threads.
class Service {
 public:
  virtual ~Service() = default;

  virtual std::size_t body_limit(std::string_view path) const = 0;
  virtual Reply answer(const Request& request, const Context& context) = 0;
  /// For a request that failed before it could be answered. Its fields may be empty.
  virtual Response refuse(const Request& request, const Problem& problem) = 0;
  virtual void record(const Record& record) = 0;
  virtual void warn(std::string_view message) = 0;
  virtual void count_connections(int change) = 0;
};

}  // namespace tilepath::http
