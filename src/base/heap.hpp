#pragma once

#include <cstddef>
#include <vector>

namespace bitgrid {

/// A binary heap that gives the entry with the lowest `key` first. It chooses between two children
/// by arithmetic, since that choice is a coin toss to the branch predictor.
template <class Entry>
class Heap {
 public:
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] const Entry& top() const { return entries_.front(); }
  void clear() { entries_.clear(); }

  void push(const Entry& entry) {
    entries_.push_back(entry);
    raise(entries_.size() - 1, entry);
  }

  Entry pop() {
    const Entry least = top();
    const Entry last = entries_.back();
    const std::size_t size = entries_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
      child += entries_[child + 1].key < entries_[child].key ? 1 : 0;
      if (child == size) break;
      entries_[hole] = entries_[child];
      hole = child;
    }
    raise(hole, last);
    entries_.pop_back();
    return least;
  }

 private:
  // Ties go to the newer entry, which is usually nearer the goal.
  void raise(std::size_t hole, const Entry& entry) {
    for (; hole > 0 && entry.key <= entries_[(hole - 1) / 2].key; hole = (hole - 1) / 2) {
      entries_[hole] = entries_[(hole - 1) / 2];
    }
    entries_[hole] = entry;
  }

  std::vector<Entry> entries_;
};

}  // namespace bitgrid
