// The sides of runs, each linked to the one that an outline takes next. Side 2·i is the left end of
// run i, and is walked down; side 2·i + 1 is its right end, and is walked up.
//
//   ↓ a a a a a ↑      Alone, a run's left side leads along its bottom to its right side, and that
//   ↓ b ↑ ↓ c c ↑      along its top to the left. Where two runs of one part touch, the two links
//                      that pass each other there swap their ends. Here: a's left leads to b's
//                      left, b's right to c's left, and c's right to a's right.
//
// Runs of one part that share only a corner count as touching. That part then goes round one of the
// two other cells there, so the corner lies on two rings, and no ring passes it twice.
#pragma once

#include <vector>

#include "blobs/label/seam.hpp"

namespace bitgrid {

class SideLinker {
 public:
  /// Fills in `next` for the left sides of one row and the right sides of the row below. The runs
  /// are labelled by their parts, and numbered on from `first`.
  void link(std::span<const LabelledRun> above, std::span<const LabelledRun> below,
            std::uint32_t first, std::uint32_t* next) {
    const auto middle = static_cast<std::uint32_t>(first + above.size());
    before_right_.resize(above.size());
    for (std::uint32_t a = first; a < middle; ++a)
      next[before_right_[a - first] = 2 * a] = 2 * a + 1;
    for (std::uint32_t b = middle; b < middle + below.size(); ++b) next[2 * b + 1] = 2 * b;
    for_each_contact(
        above, below, Connectivity::eight, [&](const LabelledRun& a, const LabelledRun& b) {
          if (a.label != b.label) return;
          std::uint32_t& before = before_right_[&a - above.data()];
          const auto right = static_cast<std::uint32_t>(2 * (middle + (&b - below.data())) + 1);
          std::swap(next[before], next[right]);
          before = right;
        });
  }

 private:
  std::vector<std::uint32_t> before_right_;  // For each run above, what leads to its right side.
};

}  // namespace bitgrid
