#include "blobs/outline/pinches.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace bitgrid {
namespace {

constexpr std::size_t no_index = SIZE_MAX;

}  // namespace

// Swaps the entries of `next` wherever two have the same corner, and says whether any had.
template <class CornerOf>
bool PinchSplitter::swap_at_repeats(std::vector<std::size_t>& next, const CornerOf& corner_of) {
  slots_.assign(std::bit_ceil(3 * next.size()), no_index);
  const int shift = std::countl_zero(std::uint64_t{slots_.size()}) + 1;
  bool any = false;
  for (std::size_t i = 0; i < next.size(); ++i) {
    const std::uint64_t corner = corner_of(i);
    std::size_t slot = corner * 0x9E3779B97F4A7C15 >> shift;
    while (slots_[slot] != no_index && corner_of(slots_[slot]) != corner)
      slot = (slot + 1) & (slots_.size() - 1);
    if (const std::size_t other = std::exchange(slots_[slot], i); other != no_index) {
      std::swap(next[i], next[other]);
      any = true;
    }
  }
  return any;
}

// Side i is the upright one between steps i and i + 1. A pinch is the end of two steps, or of two
// sides.
std::span<const std::size_t> PinchSplitter::split(std::span<Step> steps) {
  const std::size_t count = steps.size();
  side_after_.resize(count);
  step_after_.resize(count);
  std::iota(side_after_.begin(), side_after_.end(), 0);
  std::iota(step_after_.begin(), step_after_.end(), 1);
  step_after_.back() = 0;
  const bool at_steps =
      swap_at_repeats(side_after_, [&](std::size_t i) { return steps[i].place(); });
  const bool at_sides = swap_at_repeats(step_after_, [&](std::size_t i) {
    return Step{steps[i + 1 < count ? i + 1 : 0].row, steps[i].col}.place();
  });
  if (!at_steps && !at_sides) return lengths_ = {count};

  lengths_.clear();
  before_.assign(steps.begin(), steps.end());
  std::size_t done = 0;
  for (std::size_t first = 0; first < count; ++first) {
    const std::size_t begin = done;
    for (std::size_t i = first; side_after_[i] != no_index;) {
      steps[done++] = before_[i];
      i = step_after_[std::exchange(side_after_[i], no_index)];
    }
    if (done > begin) lengths_.push_back(done - begin);
  }
  return lengths_;
}

}  // namespace bitgrid
