#pragma once

#include <array>
#include <span>
#include <vector>

#include "blobs/outline/rings.hpp"

namespace bitgrid {

/// Lists of steps that can be joined in constant time. They share one pool of short stretches.
class StepLists {
 public:
  struct List {
    std::int64_t first = -1, last = -1;
  };

  void append(List& list, std::span<const Step> steps) {
    for (const Step step : steps) {
      if (list.last < 0 || pool_[list.last].count == Stretch::room) join(list, new_stretch());
      Stretch& last = pool_[list.last];
      last.steps[last.count++] = step;
    }
  }

  void join(List& list, List more) {
    if (more.first < 0) return;
    (list.last < 0 ? list.first : pool_[list.last].next) = more.first;
    list.last = more.last;
  }

  /// Appends the steps to `out`, and frees the list.
  void take(List list, std::vector<Step>& out) {
    for (std::int64_t at = list.first; at >= 0; at = pool_[at].next)
      out.insert(out.end(), pool_[at].steps.begin(), pool_[at].steps.begin() + pool_[at].count);
    if (list.last >= 0) pool_[list.last].next = std::exchange(free_, list.first);
  }

 private:
  struct Stretch {
    static constexpr std::int64_t room = 14;
    std::int64_t next, count;
    std::array<Step, room> steps;
  };

  List new_stretch() {
    const std::int64_t at = free_ < 0 ? std::ssize(pool_) : std::exchange(free_, pool_[free_].next);
    if (at == std::ssize(pool_)) pool_.emplace_back();
    pool_[at].next = -1;
    pool_[at].count = 0;
    return {at, at};
  }

  std::vector<Stretch> pool_;
  std::int64_t free_ = -1;
};

}  // namespace bitgrid
