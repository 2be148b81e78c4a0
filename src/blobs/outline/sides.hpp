// The sides of runs, each linked to the one that an outline takes next. Side 2·i is the left end of
// run i, and is walked down; side 2·i + 1 is its right end, and is walked up.
//
//   ↓ a a a a a ↑      Alone, a run's left side leads along its bottom to its right side, and that
//   ↓ b ↑ ↓ c c ↑      along its top to the left. Where two runs of one part touch, the two links
//                      that pass each other there swap their ends. Here: a's left leads to b's
//                      left, b's right to c's left, and c's right to a's right.
//
// Runs that share only a corner count as touching if they are of one part. That part then goes
// round one of the two other cells there, so the corner lies on two rings, and no ring passes it
// twice.
#pragma once

#include <span>

#include "simd/runs.hpp"

namespace bitgrid {

class SideLinker {
 public:
  /// Returns the next side for each side of `runs` runs. `links` are the runs that share a side, in
  /// reading order, and `corners` those of one part that share a corner.
  std::uint32_t* link(std::uint32_t runs, const std::uint32_t* edges,
                      std::span<const simd::Link> links, std::span<const simd::Link> corners) {
    std::uint32_t* next = link_straight(runs, links);
    std::uint32_t* before = before_.data();
    for (const simd::Link corner : corners) {
      const std::uint32_t above = 2 * corner.above;
      const std::uint32_t below = 2 * corner.below;
      const bool falls = edges[above + 1] == edges[below];
      const std::uint32_t a = falls ? before[above + 1] : above;
      const std::uint32_t b = falls ? before[below] : below + 1;
      std::swap(next[a], next[b]);
      before[next[a]] = a;
      before[next[b]] = b;
    }
    return next;
  }

 private:
  std::uint32_t* link_straight(std::uint32_t runs, std::span<const simd::Link> links) {
    std::uint32_t* __restrict next = next_.reserve(std::size_t{2} * runs);
    std::uint32_t* __restrict before = before_.reserve(std::size_t{2} * runs);
    for (std::size_t side = 0; side < std::size_t{2} * runs; ++side)
      next[side] = before[side] = static_cast<std::uint32_t>(side) ^ 1;
    simd::Link last{UINT32_MAX, UINT32_MAX};
    for (const simd::Link link : links) {
      // Masks, since a branch here would be a toss of a coin.
      const std::uint32_t same_above = link.above == last.above ? UINT32_MAX : 0;
      const std::uint32_t same_below = link.below == last.below ? UINT32_MAX : 0;
      const std::uint32_t from =
          (2 * link.above & ~same_above) | ((2 * last.below + 1) & same_above);
      const std::uint32_t to = (2 * link.below & ~same_below) | ((2 * last.above + 1) & same_below);
      next[from] = to;
      before[to] = from;
      next[2 * link.below + 1] = 2 * link.above + 1;
      before[2 * link.above + 1] = 2 * link.below + 1;
      last = link;
    }
    return next;
  }

  Scratch<std::uint32_t> next_, before_;
};

}  // namespace bitgrid
