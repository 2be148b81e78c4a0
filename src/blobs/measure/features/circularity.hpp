#pragma once

#include "blobs/measure/features/perimeter.hpp"

namespace bitgrid::features {

/// The area over that of a circle with the same perimeter.
struct Circularity {
  static constexpr const char* name = "circularity";
  static constexpr std::optional<Feature> feature = Feature::circularity;
  static constexpr auto column = &BlobTable::circularity;
  static constexpr Needs needs = Needs::outline;

  static double of(const Shape& shape) {
    const double perimeter = Perimeter::of(shape);
    return std::min(1.0, 4 * std::numbers::pi * shape.area() / (perimeter * perimeter));
  }
};

}  // namespace bitgrid::features
