#pragma once

#include <algorithm>

#include "bitgrid/view.hpp"

namespace bitgrid {

/// Whether two grids of one size agree to within `slack` of a cell, at most a half, at three
/// corners. One that has no place lies with any.
inline bool lie_together(const GridView& grid, const GridView& image, double slack) {
  const Transform* own = grid.transform();
  const Transform* its = image.transform();
  if (own == nullptr || its == nullptr || !own->placed || !its->placed) return true;
  return std::ranges::all_of(
      std::array{Cell{}, Cell{grid.rows(), 0}, Cell{0, grid.cols()}}, [&](Cell cell) {
        const auto stays_in_it = [&](double off_centre) {
          return own->to_cell(its->to_world(static_cast<double>(cell.row) + off_centre,
                                            static_cast<double>(cell.col) + off_centre)) == cell;
        };
        return stays_in_it(0.5 - slack) && stays_in_it(slack - 0.5);
      });
}

}  // namespace bitgrid
