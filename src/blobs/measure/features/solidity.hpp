#pragma once

#include "blobs/measure/hull.hpp"
#include "blobs/measure/shape.hpp"

namespace bitgrid::features {

/// The share of its convex hull that a blob fills.
struct Solidity {
  static constexpr const char* name = "solidity";
  static constexpr std::optional<Feature> feature = Feature::solidity;
  static constexpr auto column = &BlobTable::solidity;
  static constexpr Needs needs = Needs::hull;

  static double of(const Shape& shape) { return shape.area() / hull_area(shape.hull); }
};

}  // namespace bitgrid::features
