#pragma once

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <ranges>
#include <string>
#include <string_view>
#include <system_error>

#include "tilepath/notation.hpp"

namespace tilepath::commands {

/// A file or standard input, in blocks of whole lines.
class LineInput {
 public:
  explicit LineInput(const std::string& path)
      : name_(path == "-" ? "standard input" : path),
        descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)) {
    if (descriptor_ < 0) fail();
  }
  LineInput(const LineInput&) = delete;
  LineInput& operator=(const LineInput&) = delete;
  ~LineInput() { close(descriptor_); }

  bool has_ended() const { return has_ended_; }

  /// Whether next() would return at once.
  bool is_ready(int wait_ms = 0) const {
    pollfd watched{.fd = descriptor_, .events = POLLIN};
    return poll(&watched, 1, wait_ms) > 0;
  }

  /// The lines that one read completes, which may be none. They are valid until the next call.
  std::string_view next() {
    buffer_.erase(0, given_);
    const std::size_t kept = buffer_.size();
    is_ready(-1);
    ssize_t count = 0;
    buffer_.resize_and_overwrite(kept + block_size, [&](char* data, std::size_t /*size*/) {
      count = read(descriptor_, data + kept, block_size);
      return kept + std::max<ssize_t>(count, 0);
    });
    if (count < 0 && errno != EAGAIN) fail();
    has_ended_ = count == 0;
    const auto tail = std::ranges::find_last_if(buffer_ | std::views::drop(kept),
                                                [](char c) { return c == '\r' || c == '\n'; });
    given_ = tail.empty() ? 0 : buffer_.size() - tail.size() + 1;
    // A line that is too long goes out as it is, for the reader to refuse.
    if (has_ended_ || buffer_.size() - given_ > BoardReader::longest_row) given_ = buffer_.size();
    return std::string_view(buffer_).substr(0, given_);
  }

 private:
  static constexpr std::size_t block_size = 1 << 18;

  [[noreturn]] void fail() const {
    throw std::system_error(errno, std::generic_category(), "cannot read " + name_);
  }

  std::string name_;
  int descriptor_;
  std::string buffer_;
  std::size_t given_ = 0;
  bool has_ended_ = false;
};

}  // namespace tilepath::commands
