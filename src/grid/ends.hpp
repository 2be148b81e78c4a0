#pragma once

#include <array>
#include <string_view>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/extent.hpp"
#include "bitgrid/end.hpp"
#include "bitgrid/error.hpp"
#include "bitgrid/moves.hpp"
#include "bitgrid/world.hpp"

namespace bitgrid {

using Axis = std::int64_t Voxel::*;

inline constexpr std::array all_sides{Side::left,   Side::right, Side::top,
                                      Side::bottom, Side::front, Side::back};

inline bool wraps_along(Wrap wrap, Axis axis) {
  if (axis == &Voxel::plane) return wrap.planes;
  return axis == &Voxel::row ? wrap.rows : wrap.cols;
}

inline Axis axis_across(Side side) {
  if (side == Side::left || side == Side::right) return &Voxel::col;
  return side == Side::top || side == Side::bottom ? &Voxel::row : &Voxel::plane;
}

/// Whether it is at the end of its axis, and not at 0.
inline bool is_far(Side side) {
  return side == Side::right || side == Side::bottom || side == Side::back;
}

inline double cell_size_along(Axis axis, const Transform& world) {
  if (axis == &Voxel::plane) return world.cell_depth;
  return axis == &Voxel::row ? world.cell_height() : world.cell_width();
}

/// Throws InvalidArgument for a side that the grid lacks, or for a cell outside, named as `what`.
inline void check_end(const End& end, const detail::Extent& extent, std::string_view what) {
  if (!extent.is_volume && (end.side == Side::front || end.side == Side::back))
    throw InvalidArgument("a 2D grid has no front or back; its sides are left, right, top, bottom");
  for (const Cell cell : end.cells) check_inside(cell, extent.stacked_rows(), extent.cols, what);
}

}  // namespace bitgrid
