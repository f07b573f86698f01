#pragma once

#include <atomic>
#include <cstddef>

namespace tilepath::http {

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = 1024 * kib;

/// Counts the bytes held for all clients together. Whatever they can make large takes a Lease.
using MemoryInUse = std::atomic<std::size_t>;

/// A share of the memory for clients, returned on destruction.
class Lease {
 public:
  /// How much may be in use once a large lease has grown. Uploads are refused first, which leaves
  /// room to work on those that were accepted, and small requests last.
  static constexpr std::size_t upload_ceiling = 128 * mib;
  static constexpr std::size_t work_ceiling = 160 * mib;

  Lease(MemoryInUse& in_use, std::size_t ceiling) : in_use_(in_use), ceiling_(ceiling) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { resize(0); }

  /// False, and unchanged, if there is no room. Shrinking always succeeds.
  bool resize(std::size_t bytes) {
    if (bytes <= free_size) bytes = 0;
    if (bytes < size_) in_use_ -= size_ - bytes;
    if (bytes > size_) {
      const std::size_t ceiling = bytes <= small_size ? small_ceiling : ceiling_;
      std::size_t used = in_use_;
      do {
        if (used + bytes - size_ > ceiling) return false;
      } while (!in_use_.compare_exchange_weak(used, used + bytes - size_));
    }
    size_ = bytes;
    return true;
  }

 private:
  static constexpr std::size_t free_size = 3 * kib;  // The cap on connections bounds these.
  static constexpr std::size_t small_size = 64 * kib;
  static constexpr std::size_t small_ceiling = 184 * mib;

  MemoryInUse& in_use_;
  std::size_t ceiling_;
  std::size_t size_ = 0;
};

}  // namespace tilepath::http
