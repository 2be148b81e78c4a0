#pragma once

#include "blobs/outline/rings.hpp"

namespace bitgrid {

/// Splits a ring at each corner that it passes twice.
///
///   a a a      Until the bottom row is seen, the two ends of the top are apart, and so one ring
///   a . a      goes in between them. Each time that it reaches that corner, it now leaves as it
///   a a .      did the other time, which makes the hole a ring of its own.
class PinchSplitter {
 public:
  /// Reorders the steps, so that those of each ring follow each other. Returns the rings' lengths.
  std::span<const std::size_t> split(std::span<Step> steps);

 private:
  template <class CornerOf>
  bool swap_at_repeats(std::vector<std::size_t>& next, const CornerOf& corner_of);

  std::vector<std::size_t> slots_, side_after_, step_after_, lengths_;
  std::vector<Step> before_;
};

}  // namespace bitgrid
