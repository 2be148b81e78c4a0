#pragma once

#include <cstddef>
#include <span>

namespace bitgrid::simd {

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
