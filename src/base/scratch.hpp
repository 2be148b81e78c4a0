#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace bitgrid {

/// Working space that is used again and again. It grows without being zeroed.
template <class T>
class Scratch {
 public:
  /// Room for at least `count` items, of which the first `keep` survive, as far as it had them.
  T* reserve(std::size_t count, std::size_t keep = 0) {
    if (count > capacity_) {
      const std::size_t capacity = std::max(count, 2 * capacity_);
      auto grown = std::make_unique_for_overwrite<T[]>(capacity);
      std::copy_n(items_.get(), std::min(keep, capacity_), grown.get());
      items_ = std::move(grown);
      capacity_ = capacity;
    }
    return items_.get();
  }

  [[nodiscard]] T* data() const { return items_.get(); }
  T& operator[](std::size_t index) const { return items_[index]; }

 private:
  std::unique_ptr<T[]> items_;
  std::size_t capacity_ = 0;
};

}  // namespace bitgrid
