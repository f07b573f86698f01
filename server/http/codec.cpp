#include "http/codec.hpp"

#include <httplib.h>

#include <format>
#include <optional>

#include "http/text.hpp"

namespace tilepath::http {
namespace {

/// Gives cpp-httplib a head and the empty line that ends it, and keeps what it writes.
class MemoryStream : public httplib::Stream {
 public:
  MemoryStream(std::string_view head, std::string& output)
      : input_(head.empty() ? "\r\n" : head), output_(output) {}

  ssize_t read(char* data, std::size_t /*size*/) override {
    if (input_.empty()) input_ = std::exchange(empty_line_, "");
    if (input_.empty()) return 0;
    *data = input_.front();  // It reads heads a byte at a time anyway.
    input_.remove_prefix(1);
    return 1;
  }
  ssize_t write(const char* data, std::size_t size) override {
    output_.append(data, size);
    return static_cast<ssize_t>(size);
  }

  bool is_readable() const override { return false; }
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return INVALID_SOCKET; }
  time_t duration() const override { return 0; }

 private:
  std::string_view input_;
  std::string_view empty_line_ = "\r\n";
  std::string& output_;
};

Request to_request(const httplib::Request& parsed, const Head& head, std::string_view body) {
  Request request{.method = parsed.method,
                  .path = parsed.path,
                  .query = head.query,
                  .prefers_json = head.prefers_json,
                  .body = body};
  if (request.path.starts_with("http://")) {  // As sent through a proxy.
    request.path.remove_prefix(std::min(request.path.find('/', 7), request.path.size()));
  }
  for (const auto& [name, value] : parsed.headers) {
    if (equals_ignoring_case(name, "Content-Type")) request.content_type = value;
    if (equals_ignoring_case(name, "Content-Encoding")) request.content_encoding = value;
    if (equals_ignoring_case(name, "Origin")) request.origin = value;
  }
  return request;
}

Stream in_chunks(Stream pieces) {
  return [pieces = std::move(pieces)](std::string& out) mutable {
    constexpr std::string_view unknown_size = "00000000\r\n";
    const std::size_t start = out.size();
    out += unknown_size;
    const bool more = pieces(out);
    const std::size_t size = out.size() - start - unknown_size.size();
    std::format_to(&out[start], "{:08x}", size);
    if (size > 0) {
      out += "\r\n";
    } else {
      out.resize(start);  // An empty chunk would end the answer.
    }
    if (!more) out += "0\r\n\r\n";
    return more;
  };
}

std::string_view http_date() {
  thread_local std::chrono::sys_seconds formatted_at;
  thread_local std::string text;
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  if (std::exchange(formatted_at, now) != now) text = std::format("{:%a, %d %b %Y %T} GMT", now);
  return text;
}

/// One request's way through cpp-httplib's callbacks.
struct Exchange {
  Service& service;
  const Head& head;
  std::string_view body;
  const Context* context = nullptr;  // Either this is set,
  const Problem* refusal = nullptr;  // or this.

  Encoded encoded;
  std::optional<Lane> deferred;
  std::optional<Response> response;

  void answer(const httplib::Request& parsed, httplib::Response& out) {
    const Request request = to_request(parsed, head, body);
    Reply reply = refusal ? service.refuse(request, *refusal) : service.answer(request, *context);
    if (const Lane* lane = std::get_if<Lane>(&reply)) {
      deferred = *lane;
      return;
    }
    response = std::get<Response>(std::move(reply));
    out.status = response->status;
    out.body = std::move(response->body);
    encoded.record = {
        .method = parsed.method, .path = std::string(request.path), .status = out.status};
    if (response->stream) {
      // Before HTTP/1.1, only closing the connection can end an answer of unknown length.
      encoded.keep_alive &= !head.http_1_0;
      encoded.stream = std::move(response->stream);
      if (!head.http_1_0) encoded.stream = in_chunks(std::move(encoded.stream));
    }
  }

  /// cpp-httplib could not parse the head, unless this error is one of the service's own.
  void fail(const httplib::Request& parsed, httplib::Response& out) {
    if (response) return;
    static const Problem malformed(Error::invalid_request,
                                   "the method, the target or a header is malformed");
    if (!refusal) refusal = &malformed;
    encoded.keep_alive = false;
    answer(parsed, out);
  }

  /// Replaces cpp-httplib's headers, which describe its own connections and offer ranges.
  ssize_t write_headers(httplib::Stream& stream, const httplib::Headers& computed) const {
    std::string text;
    text.reserve(256);
    const auto add = [&](std::string_view name, std::string_view value) {
      text.append(name).append(": ").append(value).append("\r\n");
    };
    if (response) {
      add("Date", http_date());
      if (encoded.stream && !head.http_1_0) add("Transfer-Encoding", "chunked");
      if (!encoded.stream && response->status != 204) {
        add("Content-Length", computed.find("Content-Length")->second);
      }
      if (!response->content_type.empty()) add("Content-Type", response->content_type);
      add("Cache-Control", response->cache_control);
      for (const auto& [name, value] : response->headers) add(name, value);
      if (!encoded.keep_alive || head.http_1_0) {
        add("Connection", encoded.keep_alive ? "keep-alive" : "close");
      }
    }
    return stream.write(text.append("\r\n"));
  }
};

/// cpp-httplib's server, without its sockets and threads.
class Engine : httplib::Server {
 public:
  Engine() {
    set_pre_routing_handler([this](const auto& request, auto& response) {
      exchange_->answer(request, response);
      return HandlerResponse::Handled;
    });
    set_error_handler([this](const auto& request, auto& response) {
      exchange_->fail(request, response);
      return HandlerResponse::Handled;
    });
    set_exception_handler([](const auto& /*request*/, auto& /*response*/,
                             const std::exception_ptr& error) { std::rethrow_exception(error); });
    set_header_writer([this](auto& stream, const auto& headers) {
      return exchange_->write_headers(stream, headers);
    });
  }

  void run(Exchange& exchange) {
    exchange_ = &exchange;
    MemoryStream stream(exchange.head.text, exchange.encoded.bytes);
    bool closed = false;
    process_request(stream, {}, 0, {}, 0, true, closed, nullptr);
  }

 private:
  Exchange* exchange_ = nullptr;
};

Engine& engine() {
  thread_local Engine engine;
  return engine;
}

}  // namespace

std::variant<Encoded, Lane> respond(Service& service, const RequestReader& request,
                                    const Context& context, bool may_keep_alive) {
  Exchange exchange{service, request.head(), request.body(), &context};
  exchange.encoded.keep_alive = may_keep_alive && request.head().keep_alive;
  engine().run(exchange);
  if (exchange.deferred) return *exchange.deferred;
  return std::move(exchange.encoded);
}

Encoded refuse(Service& service, const Head& head, const Problem& problem) {
  Exchange exchange{.service = service, .head = head, .refusal = &problem};
  engine().run(exchange);
  return std::move(exchange.encoded);
}

}  // namespace tilepath::http
