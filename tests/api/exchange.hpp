#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/service.hpp"
#include "http/codec.hpp"

/// The whole way of a request, from bytes to bytes, with no sockets.
class Exchange {
 public:
  explicit Exchange(tilepath::http::Clock::duration search_timeout)
      : service_({{"*"}, search_timeout, 1}, log_) {}

  /// The responses to a connection's bytes, which arrive `piece` at a time.
  std::vector<std::string> responses(std::string_view bytes, std::size_t piece = SIZE_MAX) {
    using namespace tilepath::http;
    std::vector<std::string> sent;
    std::string_view unread = bytes.substr(0, 0);
    for (bool open = true; open;) {
      RequestReader request(service_);
      Encoded response;
      try {
        while (!request.read(unread)) {
          if (unread.end() == bytes.end()) return sent;
          unread = {unread.begin(),
                    unread.end() + std::min<std::size_t>(piece, bytes.end() - unread.end())};
        }
        response = answer(request);
      } catch (const Problem& problem) {
        response = refuse(service_, request.head(), problem);
      }
      for (bool more = static_cast<bool>(response.stream); more;)
        more = response.stream(response.bytes);
      service_.record(response.record);
      sent.push_back(std::move(response.bytes));
      open = response.keep_alive;
    }
    return sent;
  }

  tilepath::http::MemoryInUse memory = 0;

 private:
  tilepath::http::Encoded answer(const tilepath::http::RequestReader& request) {
    using namespace tilepath::http;
    for (Context context{memory, Clock::now()};;) {
      auto reply = respond(service_, request, context, true);
      if (auto* response = std::get_if<Encoded>(&reply)) return std::move(*response);
      context.lane = std::get<Lane>(reply);
    }
  }

  tilepath::telemetry::Log log_{"error"};
  tilepath::api::Service service_;
};

inline std::string_view status_of(std::string_view response) { return response.substr(9, 3); }

inline std::string_view body_of(std::string_view response) {
  return response.substr(response.find("\r\n\r\n") + 4);
}
