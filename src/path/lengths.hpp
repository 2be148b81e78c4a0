// How long the steps of a path are.
#pragma once

#include <optional>
#include <span>

#include "grid/band_reader.hpp"
#include "grid/cell_sides.hpp"

namespace bitgrid {

/// In the world if that is known, and else in cells.
inline double step_length(const Transform* world, std::int64_t from_row, Voxel step) {
  return CellSides::at_row(world, static_cast<double>(2 * from_row + step.row) / 2).length_of(step);
}

/// The sum of step_length() along stacked cells.
double length_along(std::span<const Cell> cells, const Extent& extent,
                    const Transform* world = nullptr);

/// The same, if the world gives lengths.
std::optional<double> world_length_along(std::span<const Cell> cells, const Extent& extent,
                                         const Transform* world);

}  // namespace bitgrid
