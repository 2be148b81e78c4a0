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

struct WorldEdgeLength : EdgeCount {
  static constexpr const char* name = "world_edge_length";
  static constexpr auto column = &BlobTable::world_edge_length;
  static constexpr int world_power = 1;

  static double of(const Shape& shape) {
    const auto ends = static_cast<double>(2 * shape.outline.runs);
    const auto tops_and_bottoms = static_cast<double>(2 * (shape.cells - shape.outline.vertical));
    return ends * shape.world->cell_height() + tops_and_bottoms * shape.world->cell_width();
  }
};

}  // namespace bitgrid::features
