#pragma once

#include "blobs/measure/shape.hpp"

namespace bitgrid::features {

/// The width of the ellipse with the same second moments.
struct MinorAxis {
  static constexpr const char* name = "minor_axis";
  static constexpr std::optional<Feature> feature = Feature::minor_axis;
  static constexpr auto column = &BlobTable::minor_axis;
  static constexpr Needs needs = Needs::axes;

  static double of(const Shape& shape) { return 4 * std::sqrt(shape.axes.minor) / shape.area(); }
};

struct WorldMinorAxis : MinorAxis {
  static constexpr const char* name = "world_minor_axis";
  static constexpr auto column = &BlobTable::world_minor_axis;
  static constexpr int world_power = 1;

  static double of(const Shape& shape) {
    return MinorAxis::of({.cells = shape.cells, .axes = shape.axes.in_world(*shape.world)});
  }
};

}  // namespace bitgrid::features
