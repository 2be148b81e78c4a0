#pragma once

#include "path/query.hpp"

namespace bitgrid {

/// Adds what helps to a path that was not found: the open cell nearest to a blocked end, and the
/// largest radius that passes. The grid does not stream.
void diagnose(Path& path, const GridView& grid, const Query& query, const Disc& disc,
              const Work& work);

/// The open cell that is nearest to `cell`, in a grid of that extent.
std::optional<Cell> nearest_in(const Grid& open, const Extent& extent, Cell cell);

}  // namespace bitgrid
