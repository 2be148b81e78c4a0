#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace bitgrid {

/// Union-find in which a set's root is its lowest member.
class DisjointSets {
 public:
  void reset(std::size_t size) {
    parent_.resize(size);
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  /// Adds members, each a set of its own.
  void grow_to(std::int64_t size) {
    while (std::ssize(parent_) < size) parent_.push_back(std::ssize(parent_));
  }

  std::int64_t root(std::int64_t member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  void join(std::int64_t a, std::int64_t b) {
    a = root(a);
    b = root(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::int64_t> parent_;
};

}  // namespace bitgrid
