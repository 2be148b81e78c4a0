#pragma once

#include "bitgrid/blobs.hpp"
#include "blobs/measure/solid.hpp"

namespace bitgrid::features {

/// Crofton's formula: how often lines in 13 directions enter the blob. Each stands for the lines
/// that are nearer to it than to the others.
struct Surface {
  static constexpr const char* name = "surface";
  static constexpr std::optional<Feature> feature = Feature::surface;
  static constexpr auto column = &BlobTable::surface;
  static constexpr Needs needs = Needs::faces;

  static double of(const Solid& solid) {
    double surface = 0;
    for (std::size_t i = 0; i < directions.size(); ++i)
      surface += static_cast<double>(solid.entries(i)) * solid.cell->surface_per_entry[i];
    return surface;
  }
};

struct WorldSurface : Surface {
  static constexpr const char* name = "world_surface";
  static constexpr auto column = &BlobTable::world_surface;
  static constexpr int world_power = 2;
};

}  // namespace bitgrid::features
