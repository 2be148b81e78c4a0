#pragma once

#include <string_view>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/extent.hpp"
#include "bitgrid/end.hpp"
#include "bitgrid/error.hpp"

namespace bitgrid {

/// Throws InvalidArgument for a side that the grid lacks, or for a cell outside, named as `what`.
inline void check_end(const End& end, const detail::Extent& extent, std::string_view what) {
  if (!extent.is_volume && (end.side == Side::front || end.side == Side::back))
    throw InvalidArgument("a 2D grid has no front or back; its sides are left, right, top, bottom");
  for (const Cell cell : end.cells) check_inside(cell, extent.stacked_rows(), extent.cols, what);
}

}  // namespace bitgrid
