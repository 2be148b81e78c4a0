#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "bitgrid/buffer.hpp"

namespace bitgrid {

/// Hands out arrays, to be written, that all die together. They share huge pages, which are several
/// times cheaper to touch for the first time than the allocator's small ones.
class Arena {
 public:
  /// About how many bytes are still to be taken. A huge page is cleared whether or not it is used.
  void expect(std::size_t bytes) { expected_ = bytes; }

  template <class T>
  std::span<T> take(std::size_t count) {
    constexpr std::size_t largest_block = std::size_t{8} << 20;
    const std::size_t bytes = (count * sizeof(T) + 15) / 16 * 16;
    if (bytes > free_.size()) {
      free_ = blocks_.emplace_back(std::max(bytes, std::min(expected_, largest_block)),
                                   detail::Touch::wholly);
    }
    auto* items = reinterpret_cast<T*>(free_.data());
    free_ = free_.subspan(bytes);
    return {items, count};
  }

  template <class T>
  std::span<T> keep(const T* items, std::size_t count) {
    const std::span<T> kept = take<T>(count);
    std::copy_n(items, count, kept.data());
    return kept;
  }

 private:
  std::vector<Buffer<std::byte>> blocks_;
  std::span<std::byte> free_;
  std::size_t expected_ = 0;
};

}  // namespace bitgrid
