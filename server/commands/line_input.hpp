#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "tilepath/notation.hpp"

namespace tilepath::commands {

/// A file or standard input, in blocks of whole lines. It never waits for more once it has a line.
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

  /// Valid until the next call, and empty at the end.
  std::string_view next() {
    std::size_t size = std::ranges::copy(unfinished_, buffer_.get()).out - buffer_.get();
    unfinished_ = {};
    // A line that is too long goes out as it is, for the reader to refuse.
    while (!has_ended_ && size <= BoardReader::longest_line) {
      const ssize_t count = read(descriptor_, &buffer_[size], block_size);
      if (count < 0) fail();
      has_ended_ = count == 0;
      const std::string_view fresh(&buffer_[size], count);
      if (const std::size_t last = fresh.find_last_of("\r\n"); last != std::string_view::npos) {
        unfinished_ = fresh.substr(last + 1);
        return {buffer_.get(), size + last + 1};
      }
      size += count;
    }
    return {buffer_.get(), size};
  }

 private:
  static constexpr std::size_t block_size = 1 << 18;

  [[noreturn]] void fail() const {
    throw std::system_error(errno, std::generic_category(), "cannot read " + name_);
  }

  std::string name_;
  int descriptor_;
  // NOLINTBEGIN(modernize-avoid-c-arrays): a vector would touch every page before the first answer
  std::unique_ptr<char[]> buffer_ =
      std::make_unique_for_overwrite<char[]>(BoardReader::longest_line + block_size);
  // NOLINTEND(modernize-avoid-c-arrays)
  std::string_view unfinished_;
  bool has_ended_ = false;
};

}  // namespace tilepath::commands
