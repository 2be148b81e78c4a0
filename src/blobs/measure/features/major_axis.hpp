#pragma once

#include "blobs/measure/shape.hpp"

namespace bitgrid::features {

/// The length of the ellipse with the same second moments.
struct MajorAxis {
  static constexpr const char* name = "major_axis";
  static constexpr std::optional<Feature> feature = Feature::major_axis;
  static constexpr auto column = &BlobTable::major_axis;
  static constexpr Needs needs = Needs::axes;

  static double of(const Shape& shape) { return 4 * std::sqrt(shape.axes.major) / shape.area(); }
};

struct WorldMajorAxis : MajorAxis {
  static constexpr const char* name = "world_major_axis";
  static constexpr auto column = &BlobTable::world_major_axis;
  static constexpr int world_power = 1;

  static double of(const Shape& shape) {
    return MajorAxis::of({.cells = shape.cells, .axes = shape.axes.in_world(*shape.world)});
  }
};

}  // namespace bitgrid::features
