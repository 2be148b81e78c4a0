#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace bitgrid {

/// Numbers values from 0, in the order in which they first come. Gaps between them cost nothing.
class ValueIndex {
  struct Slot {
    std::int64_t value = 0;
    std::int64_t number = -1;
  };

 public:
  std::int64_t add(std::int64_t value) {
    const std::size_t slot = slot_of(value);
    return slots_[slot].number >= 0 ? slots_[slot].number : insert(slot, value);
  }

  /// Does the same in a hot loop, with the table's address in a register.
  class Adder {
   public:
    explicit Adder(ValueIndex& index) : index_(index) {}

    [[gnu::always_inline]] std::int64_t operator()(std::int64_t value) {
      const Slot& slot = slots_[hash_of(value) >> shift_];
      if (slot.value == value && slot.number >= 0) [[likely]]
        return slot.number;
      const std::int64_t number = index_.add(value);
      slots_ = index_.slots_.data();
      shift_ = index_.shift_;
      return number;
    }

   private:
    ValueIndex& index_;
    const Slot* slots_ = index_.slots_.data();
    int shift_ = index_.shift_;
  };

  /// -1 if it has not been added.
  [[nodiscard]] std::int64_t find(std::int64_t value) const {
    return slots_[slot_of(value)].number;
  }

  /// Starts to bring a value's place into the cache.
  void expect(std::int64_t value) const { __builtin_prefetch(&slots_[hash_of(value) >> shift_]); }

  [[nodiscard]] std::span<const std::int64_t> values() const { return values_; }

  void clear() {
    std::ranges::fill(slots_, Slot());
    values_.clear();
  }

 private:
  // Fibonacci hashing, which spreads consecutive values with next to no collisions.
  static std::uint64_t hash_of(std::int64_t value) {
    return static_cast<std::uint64_t>(value) * 0x9E3779B97F4A7C15;
  }

  [[nodiscard]] std::size_t slot_of(std::int64_t value) const {
    std::size_t slot = hash_of(value) >> shift_;
    while (slots_[slot].value != value && slots_[slot].number >= 0)
      [[unlikely]] slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  [[gnu::noinline]] std::int64_t insert(std::size_t slot, std::int64_t value) {
    slots_[slot] = {value, std::ssize(values_)};
    values_.push_back(value);
    // A table that fits the cache can afford to have fewer collisions.
    if ((slots_.size() < 1 << 13 ? 8 : 2) * values_.size() > slots_.size()) {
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
