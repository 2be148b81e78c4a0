#pragma once

#include "blobs/measure/shape.hpp"

namespace bitgrid::features {

/// The sides of cells that face something else: the two ends of each run, and tops and bottoms.
struct EdgeCount {
  static constexpr const char* name = "edge_count";
  static constexpr std::optional<Feature> feature = Feature::edge_count;
  static constexpr auto column = &BlobTable::edge_count;
  static constexpr Needs needs = Needs::outline;

  static std::int64_t of(const Shape& shape) {
    return 2 * shape.outline.runs + 2 * (shape.cells - shape.outline.vertical);
  }
};

}  // namespace bitgrid::features
