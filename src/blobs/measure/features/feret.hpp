#pragma once

#include "blobs/measure/hull.hpp"
#include "blobs/measure/shape.hpp"

namespace bitgrid::features {

/// The greatest distance between two corners of its cells.
struct Feret {
  static constexpr const char* name = "feret";
  static constexpr std::optional<Feature> feature = Feature::feret;
  static constexpr auto column = &BlobTable::feret;
  static constexpr Needs needs = Needs::hull;

  static double of(const Shape& shape) { return hull_diameter(shape.hull); }
};

struct WorldFeret : Feret {
  static constexpr const char* name = "world_feret";
  static constexpr auto column = &BlobTable::world_feret;
  static constexpr int world_power = 1;

  static double of(const Shape& shape) { return hull_diameter(shape.hull, *shape.world); }
};

}  // namespace bitgrid::features
