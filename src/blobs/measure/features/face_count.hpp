#pragma once

#include "bitgrid/blobs.hpp"
#include "blobs/measure/solid.hpp"

namespace bitgrid::features {

/// The faces of cells that face something else.
struct FaceCount {
  static constexpr const char* name = "face_count";
  static constexpr std::optional<Feature> feature = Feature::face_count;
  static constexpr auto column = &BlobTable::face_count;
  static constexpr Needs needs = Needs::faces;

  static std::int64_t of(const Solid& solid) {
    return 2 * (solid.entries(next_plane) + solid.entries(next_row) + solid.entries(next_col));
  }
};

struct WorldFaceArea : FaceCount {
  static constexpr const char* name = "world_face_area";
  static constexpr auto column = &BlobTable::world_face_area;
  static constexpr int world_power = 2;

  static double of(const Solid& solid) {
    const auto [depth, height, width] = solid.cell->sides;
    return 2 * (static_cast<double>(solid.entries(next_plane)) * height * width +
                static_cast<double>(solid.entries(next_row)) * depth * width +
                static_cast<double>(solid.entries(next_col)) * depth * height);
  }
};

}  // namespace bitgrid::features
