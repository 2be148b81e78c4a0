#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "blobs/measure/features/surface.hpp"

namespace bitgrid::features {

/// The surface of a ball of the same volume, over its own.
struct Sphericity {
  static constexpr const char* name = "sphericity";
  static constexpr std::optional<Feature> feature = Feature::sphericity;
  static constexpr auto column = &BlobTable::sphericity;
  static constexpr Needs needs = Needs::faces;

  static double of(const Solid& solid) {
    const double side = std::cbrt(static_cast<double>(solid.cells) * solid.cell->volume());
    return std::min(1.0, std::cbrt(36 * std::numbers::pi) * side * side / Surface::of(solid));
  }
};

struct WorldSphericity : Sphericity {
  static constexpr const char* name = "world_sphericity";
  static constexpr auto column = &BlobTable::world_sphericity;
  static constexpr int world_power = 0;
};

}  // namespace bitgrid::features
