#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace bitgrid {

/// Numbers values from 0, in the order in which they first come. Gaps between them cost nothing.
class ValueIndex {
 public:
  std::int64_t add(std::int64_t value) {
    const std::size_t slot = slot_of(value);
    return slots_[slot].number >= 0 ? slots_[slot].number : insert(slot, value);
  }

  /// -1 if it has not been added.
  [[nodiscard]] std::int64_t find(std::int64_t value) const {
    return slots_[slot_of(value)].number;
  }

  [[nodiscard]] std::span<const std::int64_t> values() const { return values_; }

  void clear() {
    std::ranges::fill(slots_, Slot());
    values_.clear();
  }

 private:
  struct Slot {
    std::int64_t value = 0;
    std::int64_t number = -1;
  };

  // Fibonacci hashing, which spreads consecutive values with next to no collisions.
  [[nodiscard]] std::size_t slot_of(std::int64_t value) const {
    std::size_t slot = static_cast<std::uint64_t>(value) * 0x9E3779B97F4A7C15 >> shift_;
    while (slots_[slot].value != value && slots_[slot].number >= 0)
      [[unlikely]] slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  [[gnu::noinline]] std::int64_t insert(std::size_t slot, std::int64_t value) {
    slots_[slot] = {value, std::ssize(values_)};
    values_.push_back(value);
    if (2 * values_.size() > slots_.size()) {
      slots_.assign(2 * slots_.size(), Slot());
      --shift_;
      for (std::int64_t i = 0; i < std::ssize(values_); ++i)
        slots_[slot_of(values_[i])] = {values_[i], i};
    }
    return std::ssize(values_) - 1;
  }

  int shift_ = 56;
  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::vector<std::int64_t> values_;
};

}  // namespace bitgrid
