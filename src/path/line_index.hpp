// Finds the next of some marked cells in one direction, without walking there.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace bitgrid {

/// Cells are numbered row after row, so a direction is a step between numbers, and a *line* is the
/// cells that leave one remainder by it. Items are sorted by line and along it, and a table says
/// where each stretch of 64 cells begins.
template <class Item>
class LineIndex {
 public:
  struct Entry {
    std::int64_t key;  ///< It rises by one with each step.
    Item item;
  };

  LineIndex() = default;
  LineIndex(std::int64_t cells, std::int64_t step)
      : cells_(cells), step_(step), line_length_((cells / std::abs(step) + 64) / 64 * 64) {}

  [[nodiscard]] std::int64_t key_of(std::int64_t cell) const {
    const auto along = static_cast<std::uint64_t>(step_ > 0 ? cell : cells_ - cell);
    const auto stride = static_cast<std::uint64_t>(std::abs(step_));
    return static_cast<std::int64_t>(along % stride * line_length_ + along / stride);
  }

  /// In the order of the cells.
  void add(std::int64_t cell, const Item& item) { entries_.push_back({key_of(cell), item}); }

  void finish() {
    if (step_ < 0) std::ranges::reverse(entries_);
    // A counting sort by word, as in peel.cpp. Entry 0 and the last are sentinels.
    first_.resize(std::abs(step_) * line_length_ / 64 + 2);
    first_[0] = 1;
    for (const Entry& entry : entries_) ++first_[entry.key / 64 + 2];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    std::vector<Entry> sorted(entries_.size() + 2);
    sorted.front().key = INT64_MIN / 2;
    sorted.back().key = INT64_MAX;
    for (const Entry& entry : entries_) sorted[first_[entry.key / 64 + 1]++] = entry;
    entries_ = std::move(sorted);
  }

  /// The first entry after a key. Those beside it lie further on and back, and a very far one ends
  /// them each way.
  [[nodiscard]] const Entry* after(std::int64_t key) const {
    const Entry* entry = entries_.data() + first_[static_cast<std::uint64_t>(key) / 64];
    while (entry->key <= key) ++entry;
    return entry;
  }

 private:
  std::int64_t cells_ = 0, step_ = 1, line_length_ = 0;
  std::vector<std::uint32_t> first_;
  std::vector<Entry> entries_;
};

}  // namespace bitgrid
