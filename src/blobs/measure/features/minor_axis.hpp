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

}  // namespace bitgrid::features
