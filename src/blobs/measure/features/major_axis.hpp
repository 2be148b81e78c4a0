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

}  // namespace bitgrid::features
