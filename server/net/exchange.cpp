#include "net/exchange.hpp"

#include <format>

#include "http/request_id.hpp"
#include "http/response.hpp"
#include "http/write.hpp"

namespace tilepath::net {
namespace {

using http::Error;
using http::Lease;
using http::Problem;

// With a longer body, a first turn could hold up the other connections of its thread.
constexpr std::size_t longest_body_decoded_here = 4 * http::kib;
constexpr std::size_t longest_body_answered_here = 64 * http::kib;

}  // namespace

Exchange::Exchange(Site& site, std::string_view peer, std::function<void()> on_news)
    : site_(site),
      peer_(peer),
      on_news_(std::move(on_news)),
      call_(std::make_shared<Call>(http::Request{.memory = site.memory}, Lease(site.memory))) {}

bool Exchange::read(std::string_view& input, std::string& out) try {
  if (stage_ > Stage::body) return true;
  const bool is_head_new = stage_ < Stage::body;
  if (is_head_new && !read_head(input)) return false;
  if (!body_framer_ || !body_framer_->read(input, call_->request.body)) {
    if (is_head_new && envelope_.expects_continue) out += http::interim_response;
    return false;
  }
  if (!make_room(0)) throw Problem::out_of_memory();
  stage_ = Stage::endpoint;
  start({.write = [call = call_](http::Part& part) -> Task<> {
    call->response = co_await call->endpoint.answer(call->request, part.turns);
  }});
  return true;
} catch (...) {
  fail(std::current_exception());
  return true;
}

bool Exchange::read_head(std::string_view& input) {
  http::Head& head = call_->request.head;
  if (stage_ == Stage::unbegun) {
    const auto line = head_framer_.take_request_line(input);
    if (!line) return false;
    http::parse_request_line(*line, head, envelope_);
    stage_ = Stage::fields;
  }
  const auto fields = head_framer_.take_fields(input);
  if (!fields) return false;
  http::parse_fields(*fields, head, envelope_);
  call_->endpoint = site_.route(head);
  stage_ = Stage::body;
  body_framer_.emplace(envelope_, call_->endpoint.body_limit);
  return true;
}

bool Exchange::make_room(std::size_t buffer_size) {
  // Ahead of what has arrived, so that most uploads are held up at their start or not at all.
  const std::size_t expected = envelope_.content_length.value_or(body_size());
  const std::size_t body = std::min({expected, 16 * body_size(), body_size() + 2 * http::mib});
  return call_->lease.resize(head_framer_.size() + body + buffer_size,
                             expected - body + http::spare_of_upload(expected));
}

void Exchange::start(http::Series series) {
  const bool is_small = body_size() <= (stage_ == Stage::endpoint ? longest_body_decoded_here
                                                                  : longest_body_answered_here);
  using enum Scheduler::FirstTurn;
  job_.emplace(site_.scheduler.start(std::move(series), is_small ? here : queued, on_news_));
}

Exchange::Next Exchange::write(std::string& out) {
  try {
    if (!take_text()) return Next::write;
  } catch (...) {
    fail(std::current_exception());
  }
  if (is_cut_) return is_chunked_ ? Next::close : Next::reset;

  if (!has_head_gone_) write_head(stage_ == Stage::answered, out);
  if (call_->request.head.method == "HEAD") {
    job_.reset();
  } else if (is_chunked_) {
    http::write_chunk(response_.body, out);
    if (!job_) out += http::last_chunk;
  } else {
    out += response_.body;
  }
  std::string().swap(response_.body);
  if (job_) return Next::write;
  return envelope_.keeps_alive ? Next::request : Next::close;
}

/// False while there is nothing to write. So the head waits for the first text, and until then a
/// failure can still have its own status.
bool Exchange::take_text() {
  while (job_) {
    if (job_->take(response_.body)) break;
    job_.reset();
    if (std::exchange(stage_, Stage::answered) == Stage::series) break;
    response_ = std::move(call_->response);
    if (response_.series) {
      stage_ = Stage::series;
      start(std::move(*response_.series));
    }
    release_body();
  }
  if (has_head_gone_) return !job_ || !response_.body.empty();
  if (!job_ || !response_.body.empty()) {
    const std::size_t size = response_.body.size();
    if (Lease(site_.memory).resize(size, http::spare_of_answer(size))) return true;
    throw Problem::out_of_memory();
  }

  const Scheduler::Job::Status status = job_->status();
  if (status.waited > site_.longest_wait) {
    throw Problem(Error::busy, "this waited too long behind other work: try again shortly");
  }
  if (status.lower_bound > 0 && site_.has_been_stopping_for(grace, Clock::now())) {
    throw Problem(Error::busy, "the server is stopping: try again");
  }
  return false;
}

const std::string& Exchange::id() {
  if (id_.empty()) id_ = http::request_id(envelope_);
  return id_;
}

void Exchange::release_body() {
  std::string().swap(call_->request.body);
  call_->lease.resize(0, 0);
}

void Exchange::write_head(bool is_whole, std::string& out) {
  // Before HTTP/1.1, only closing the connection can end an answer of unknown length.
  is_chunked_ = !is_whole && !envelope_.is_http_1_0;
  envelope_.keeps_alive &= (is_whole || is_chunked_) && !site_.is_stopping();

  http::start_head(response_, out);
  if (response_.status == 204 || response_.status == 304) {
    response_.body.clear();
  } else if (is_whole) {
    http::write(out, "Content-Length: ", response_.body.size(), "\r\n");
  }
  if (is_chunked_) out += "Transfer-Encoding: chunked\r\n";
  if (!envelope_.keeps_alive || envelope_.is_http_1_0) {
    out += envelope_.keeps_alive ? "Connection: keep-alive\r\n" : "Connection: close\r\n";
  }
  site_.cors.write_headers(call_->request.head.method, envelope_.origin, out);
  http::write(out, "X-Request-Id: ", id(), "\r\n\r\n");
  has_head_gone_ = true;
}

void Exchange::refuse(const Problem& problem) {
  if (stage_ <= Stage::body) {
    envelope_.keeps_alive = false;  // Nobody knows where the next request would start.
    release_body();
  }
  job_.reset();
  stage_ = Stage::answered;
  response_ = problem.response();
  is_cut_ = has_head_gone_;
}

void Exchange::fail(const std::exception_ptr& error) try {
  std::rethrow_exception(error);
} catch (const Problem& problem) {
  refuse(problem);
} catch (const std::bad_alloc&) {
  refuse({Error::busy, "the server is out of memory: try again shortly"});
} catch (const std::exception& failure) {
  site_.log.error(std::format("request {} failed: {}", id(), failure.what()));
  refuse({Error::internal, "the server failed, and has logged why"});
}

void Exchange::record(Clock::duration time, std::size_t bytes_sent, bool has_client_left) {
  const int status = has_client_left ? http::client_left_status : response_.status;
  site_.metrics.count_request(call_->endpoint.label, status, time);
  site_.log.access({.id = id(),
                    .client = site_.proxies.client(peer_, envelope_.forwarded_for),
                    .method = call_->request.head.method,
                    .path = call_->request.head.path,
                    .status = status,
                    .code = has_client_left ? "client_left" : response_.error_code,
                    .bytes = bytes_sent,
                    .time = time,
                    .is_routine = call_->endpoint.is_probe && status < 400});
}

}  // namespace tilepath::net
