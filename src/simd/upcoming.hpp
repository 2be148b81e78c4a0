#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace bitgrid::simd {

/// Fetches the lines that follow an address, which may pass an array's end.
class Ahead {
 public:
  /// For a loop that reads straight on, the hardware alone does not fetch this far ahead.
  static constexpr std::size_t of_a_scan = 8192;

  explicit Ahead(const void* from, std::size_t bytes = 0)
      : next_(reinterpret_cast<std::uintptr_t>(from) + bytes) {}

  [[gnu::always_inline]] void fetch_lines(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i, next_ += 64) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not pass the array's end.
      __builtin_prefetch(reinterpret_cast<const void*>(next_));
    }
  }

 private:
  std::uintptr_t next_;
};

/// Memory that will be read next. A kernel that fetches it bit by bit hides the wait for it behind
/// its own work; all at once, it would only fill the cache's queue of misses.
class Upcoming {
 public:
  Upcoming(std::span<const char> bytes, std::size_t shares)
      : next_(bytes.data()), share_(shares == 0 ? 0 : bytes.size() / shares / line * line) {}

  [[gnu::always_inline]] void fetch_share() {
    for (std::size_t i = 0; i < share_; i += line) __builtin_prefetch(next_ + i, 0, 2);
    next_ += share_;
  }

 private:
  static constexpr std::size_t line = 64;
  const char* next_;
  std::size_t share_;
};

}  // namespace bitgrid::simd
