#pragma once

#include <vector>

#include "bitgrid/buffer.hpp"
#include "bitgrid/note.hpp"
#include "bitgrid/volume.hpp"

namespace bitgrid {

struct DistanceTransformOptions {
  int threads = 0;  ///< 0 means all.
  Progress progress{};
};

/// Row after row: each selected cell's exact distance to the centre of the nearest unselected one,
/// or infinity if there is none, and 0 for the others. It is in world units if the grid has a
/// Transform that is not in degrees. Time is linear in the cells.
[[nodiscard]] Buffer<float> distance_transform(const GridView& grid,
                                               const DistanceTransformOptions& options = {});

/// The same, plane after plane.
[[nodiscard]] inline Buffer<float> distance_transform(
    const VolumeView& volume, const DistanceTransformOptions& options = {}) {
  return distance_transform(volume.internal, options);
}

namespace detail {
/// That the distances of a grid in degrees are in cells.
[[nodiscard]] std::vector<Note> notes_on_distance_transform(const GridView& grid);
}  // namespace detail

}  // namespace bitgrid
