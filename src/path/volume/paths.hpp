// find_path() and distances(), for the stacked rows of a volume.
#pragma once

#include "bitgrid/path.hpp"

namespace bitgrid {

Path path_in_volume(const GridView& volume, const End& start, const End& goal,
                    const PathOptions& options);

Buffer<double> distances_in_volume(const GridView& volume, const End& sources,
                                   const PathOptions& options);

}  // namespace bitgrid
