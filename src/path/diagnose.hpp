#pragma once

#include "path/query.hpp"

namespace bitgrid {

/// Adds what helps to a path that was not found: the open cell nearest to a blocked end, and the
/// largest radius that passes. The grid does not stream.
void diagnose(Path& path, const GridView& grid, const Query& query, const Disc& disc,
              const Work& work);

/// The path at the largest radius that passes, for ends that are connected.
Path widest_path(const GridView& grid, const Query& query, const Disc& disc, const Work& work);

/// The open cell that is nearest to `cell`, in a grid of that extent.
std::optional<Cell> nearest_in(const Grid& open, const Extent& extent, Cell cell);

/// Where the widest path leaves, for good, what a slightly larger disc can reach from the start.
/// That disc fits in `open`, whose first cell is `origin`, but perhaps at no start or no goal.
Cell tightest_on(std::span<const Cell> cells, const Grid& open, const Grid& reached, Cell origin,
                 bool no_start, bool no_goal);

/// In both units. With oblong cells, the figure in the other one is that which is sure to pass.
void set_max_radius(Path& path, const Disc& widest, const Transform* transform);

/// Tells a path that was not found what would have passed, and where the way is tightest.
void take_gap(Path& path, const Path& widest);

}  // namespace bitgrid
