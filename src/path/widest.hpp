// The largest disc that passes, and where the way is tightest.
#pragma once

#include "path/query.hpp"

namespace bitgrid {

/// The path at the largest radius that passes, for ends that are connected.
Path widest_path(const GridView& grid, const Query& query, const Disc& disc, const Work& work);

/// The least radius that no longer fits where this one just does.
inline double just_above(double radius) { return radius * (1 + 4 * radius_tolerance); }

/// Where the widest path leaves, for good, what a slightly larger disc can reach from the start.
/// That disc fits in `open`, whose first cell is `origin`, but perhaps at no start or no goal.
Cell tightest_on(std::span<const Cell> cells, const Grid& open, const Grid& reached, Cell origin,
                 bool no_start, bool no_goal);

/// In both units. With oblong cells, the figure in the other one is that which is sure to pass.
void set_max_radius(Path& path, const Disc& widest, const Transform* transform);

/// Tells a path that was not found what would have passed, and where the way is tightest.
void take_gap(Path& path, const Path& widest);

}  // namespace bitgrid
