// find_path() and distances(), for costs, for a clearance, and for the stacked rows of a volume.
#pragma once

#include "bitgrid/path.hpp"

namespace bitgrid {

Path path_by_spreading(const GridView& grid, const End& start, const End& goal,
                       const PathOptions& options);

Buffer<double> distances_by_spreading(const GridView& grid, const End& sources,
                                      const PathOptions& options);

}  // namespace bitgrid
