#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "http/framing.hpp"
#include "http/message.hpp"
#include "http/problem.hpp"

// Runs whole requests through cpp-httplib, from bytes to bytes, with no socket.
namespace tilepath::http {

/// A response as it goes on the wire.
struct Encoded {
  std::string bytes;
  Stream stream;  ///< If set, it gives the bytes that follow.
  bool keep_alive = false;
  Record record;
};

/// The service's response, or the lane on which to call again.
std::variant<Encoded, Lane> respond(Service& service, const RequestReader& request,
                                    const Context& context, bool may_keep_alive);

/// Answers a request that may be incomplete. The connection must then close.
Encoded refuse(Service& service, const Head& head, const Problem& problem);

}  // namespace tilepath::http
