#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "base/heap.hpp"

namespace bitgrid {

/// A queue that gives its entries in batches, roughly by key. Most wait unsorted in a ring of
/// buckets, and come a bucket at a time. A key that is beyond the ring waits in a heap until the
/// ring gets there. One whose bucket has been taken waits in another, and comes in exact order.
///
///     taken        the ring: 4,096 buckets
///     ------- | --- | --- | --- | ... | --- | -------->  key
///     `near_`  `next_`                        `far_`
template <class Entry>
class Buckets {
 public:
  static constexpr std::int64_t size = 4096;  ///< Of the ring.

  /// Keys are finite, and from 0 up.
  explicit Buckets(double width) : per_key_(1 / width), ring_(size) {}
  Buckets() = default;  ///< Only to be replaced.

  /// The number of a key's bucket, with a fraction.
  [[nodiscard]] double place_of(double key) const { return (key - origin_) * per_key_; }
  [[nodiscard]] bool is_in_ring(double place) const {
    return place >= next_ && place < next_ + size;
  }

  /// It takes no branch on whether the entry is `wanted`.
  void add_to_ring(double place, const Entry& entry, bool wanted = true) {
    const std::int64_t index = static_cast<std::int64_t>(place) & (size - 1);
    Bucket& bucket = ring_[index];
    if (bucket.count == block_size) [[unlikely]]
      add_block(index);
    bucket.last->entries[bucket.count] = entry;
    bucket.count += wanted ? 1 : 0;
  }

  void add(double key, const Entry& entry) {
    const double place = place_of(key);
    if (is_in_ring(place)) return add_to_ring(place, entry);
    if (key == level_) return level_entries_.push_back(entry);
    (place < next_ ? near_ : far_).push({key, entry});
  }

  /// Puts the next batch, which may be empty, in place of the last. False if none is left.
  bool take(std::vector<Entry>& batch) {
    batch.clear();
    if (!level_entries_.empty()) {
      batch.swap(level_entries_);
    } else if (!near_.empty()) {
      level_ = near_.top().key;
      batch.push_back(near_.pop().entry);
    } else {
      level_ = no_level;
      return take_bucket(batch);
    }
    return true;
  }

  /// False only if no lower key waits.
  [[nodiscard]] bool may_have_less_than(double key) const {
    return place_of(key) >= next_ || (!level_entries_.empty() && level_ < key) ||
           (!near_.empty() && near_.top().key < key);
  }

 private:
  static constexpr std::int64_t block_size = 63;
  static constexpr double no_level = -1;

  // Blocks pass from bucket to bucket, so they are in the cache, and no more than are needed.
  struct Block {
    std::array<Entry, block_size> entries;
    Block* before;
  };
  struct Bucket {
    Block* last = nullptr;
    std::int64_t count = block_size;  // In the last block.
  };
  struct Keyed {
    double key;
    Entry entry;
  };

  [[gnu::noinline]] void add_block(std::int64_t index) {
    Block* block =
        spare_ == nullptr ? &blocks_.emplace_back() : std::exchange(spare_, spare_->before);
    block->before = ring_[index].last;
    buckets_in_use_ += block->before == nullptr ? 1 : 0;
    ring_[index] = {block, 0};
    in_use_[index / 64] |= std::uint64_t{1} << index % 64;
  }

  bool take_bucket(std::vector<Entry>& batch) {
    if (buckets_in_use_ == 0) {
      if (far_.empty()) return false;
      origin_ = far_.top().key;
      next_ = 0;
      refill();
    }
    auto number = static_cast<std::int64_t>(next_);
    const auto in_use_from = [&] { return in_use_[number % size / 64] >> number % 64; };
    while (in_use_from() == 0) number = (number | 63) + 1;
    number += std::countr_zero(in_use_from());
    in_use_[number % size / 64] ^= std::uint64_t{1} << number % 64;
    --buckets_in_use_;
    for (Bucket rest = std::exchange(ring_[number % size], {}); rest.last != nullptr;) {
      Block* block = rest.last;
      batch.insert(batch.end(), block->entries.begin(), block->entries.begin() + rest.count);
      rest = {std::exchange(block->before, spare_)};
      spare_ = block;
    }
    next_ = static_cast<double>(number + 1);
    refill();
    return true;
  }

  void refill() {
    while (!far_.empty() && is_in_ring(place_of(far_.top().key))) {
      const auto [key, entry] = far_.pop();
      add_to_ring(place_of(key), entry);
    }
  }

  double per_key_ = 1;
  double origin_ = 0;
  double next_ = 0;  // The first bucket that has not been taken.
  std::vector<Bucket> ring_;
  std::array<std::uint64_t, size / 64> in_use_{};
  std::int64_t buckets_in_use_ = 0;
  std::deque<Block> blocks_;
  Block* spare_ = nullptr;
  Heap<Keyed> near_, far_;
  // The key that came from `near_` last. More entries of that key skip the heap.
  double level_ = no_level;
  std::vector<Entry> level_entries_;
};

}  // namespace bitgrid
