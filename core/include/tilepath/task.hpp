#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace tilepath {
namespace detail {

/// A paused coroutine, and the one that it is awaiting.
struct Frame {
  /// Continues the innermost coroutine, and then each that awaits one which has ended.
  bool resume() {
    if (awaited != nullptr && !awaited->resume()) return false;
    awaited = nullptr;
    handle.resume();
    return handle.done();
  }

  std::coroutine_handle<> handle;
  Frame* awaited = nullptr;
  std::exception_ptr error;
};

template <typename Result>
struct Outcome : Frame {
  template <typename Value = Result>
  void return_value(Value&& value) {
    result.emplace(std::forward<Value>(value));
  }
  Result take() { return std::move(result).value(); }

  std::optional<Result> result;
};

template <>
struct Outcome<void> : Frame {
  void return_void() {}
  void take() {}
};

}  // namespace detail

/// Work that can pause, go on later on any thread, or be abandoned by destroying it. It starts
/// when it is first resumed or awaited. What it was given by reference must outlive it.
template <typename Result = void>
class [[nodiscard]] Task {
 public:
  // NOLINTBEGIN(readability-convert-member-functions-to-static): the language calls these
  struct promise_type : detail::Outcome<Result> {
    Task get_return_object() {
      this->handle = std::coroutine_handle<promise_type>::from_promise(*this);
      return Task(this);
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void unhandled_exception() { this->error = std::current_exception(); }
  };

  bool await_ready() { return resume(); }
  template <typename Promise>
  void await_suspend(std::coroutine_handle<Promise> awaiting) {
    awaiting.promise().awaited = promise_;
  }
  Result await_resume() { return result(); }
  // NOLINTEND(readability-convert-member-functions-to-static)

  Task(Task&& other) noexcept : promise_(std::exchange(other.promise_, nullptr)) {}
  Task& operator=(Task other) noexcept {
    std::swap(promise_, other.promise_);
    return *this;
  }
  ~Task() {
    if (promise_ != nullptr) promise_->handle.destroy();
  }

  /// Works until the next pause, and returns whether it has ended.
  bool resume() { return promise_->handle.done() || promise_->resume(); }

  /// Once it has ended: what it returned or threw.
  Result result() {
    if (promise_->error) std::rethrow_exception(promise_->error);
    return promise_->take();
  }

 private:
  explicit Task(promise_type* promise) : promise_(promise) {}

  promise_type* promise_;
};

}  // namespace tilepath
