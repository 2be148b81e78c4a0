#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bitgrid/view.hpp"

namespace bitgrid {

/// False for degrees whose rows do not run east or west, and columns north or south.
inline bool gives_lengths(const Transform* world) {
  return world != nullptr &&
         (!world->degrees || (world->coefficients[1] == 0 && world->coefficients[3] == 0));
}

/// The size of a cell along each axis.
struct CellSides {
  double plane = 1, row = 1, col = 1;

  /// In the world. They are 1 for degrees, and with no transform.
  static CellSides of(const Transform* world) {
    if (world == nullptr || world->degrees) return {};
    return {world->cell_depth > 0 ? world->cell_depth : world->cell_width(), world->cell_height(),
            world->cell_width()};
  }

  /// The same, but in metres for degrees, which change with the row. A whole one is a cell's
  /// centre.
  static CellSides at_row(const Transform* world, double row);

  /// In units of the shortest, which is what an option in cells means if they are oblong. Cells in
  /// degrees have the shape of the one in the middle.
  static CellSides in_cells(const Transform* world, const detail::Extent& extent) {
    static constexpr double longest = 1e9;  // Keeps every height well within a float.
    CellSides sides = of(world);
    if (world != nullptr && world->degrees) {
      const WorldPoint middle = world->to_world(static_cast<double>(extent.rows - 1) / 2,
                                                static_cast<double>(extent.cols - 1) / 2);
      const double latitude = middle.y * world->internal.degrees_per_unit * std::numbers::pi / 180;
      sides = {world->cell_height(), world->cell_height(),
               world->cell_width() * std::abs(std::cos(latitude))};
    }
    const auto scaled = [shortest = std::min({sides.plane, sides.row, sides.col})](double side) {
      return side > shortest ? std::min(side / shortest, longest) : 1;
    };
    return {scaled(sides.plane), scaled(sides.row), scaled(sides.col)};
  }

  [[nodiscard]] double length_of(Voxel step) const {
    const auto square = [](std::int64_t cells, double side) {
      const double length = static_cast<double>(cells) * side;
      return length * length;
    };
    return std::sqrt(square(step.plane, plane) + square(step.row, row) + square(step.col, col));
  }
};

}  // namespace bitgrid
