#pragma once

#include "blobs/measure/shape.hpp"

namespace bitgrid::features {

/// Of the ellipse with the same second moments: 0 for a circle, and 1 for a line.
struct Eccentricity {
  static constexpr const char* name = "eccentricity";
  static constexpr std::optional<Feature> feature = Feature::eccentricity;
  static constexpr auto column = &BlobTable::eccentricity;
  static constexpr Needs needs = Needs::axes;

  static double of(const Shape& shape) {
    const Axes& axes = shape.axes;
    return axes.major == 0 ? 0 : std::min(1.0, std::sqrt(2 * axes.spread / axes.major));
  }
};

struct WorldEccentricity : Eccentricity {
  static constexpr const char* name = "world_eccentricity";
  static constexpr auto column = &BlobTable::world_eccentricity;
  static constexpr int world_power = 0;

  static double of(const Shape& shape) {
    return Eccentricity::of({.axes = shape.axes.in_world(*shape.world)});
  }
};

}  // namespace bitgrid::features
