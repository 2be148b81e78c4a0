#pragma once

#include "blobs/measure/shape.hpp"

namespace bitgrid::features {

/// Euler's formula, for the graph of runs: each contact beyond a spanning tree closes a loop.
/// correct_holes() then allows for nodata, and for labels of several parts.
struct Holes {
  static constexpr const char* name = "holes";
  static constexpr std::optional<Feature> feature = Feature::holes;
  static constexpr auto column = &BlobTable::holes;
  static constexpr Needs needs = Needs::outline;

  static std::int64_t of(const Shape& shape) {
    return 1 - shape.outline.runs + shape.outline.contacts;
  }
};

}  // namespace bitgrid::features
