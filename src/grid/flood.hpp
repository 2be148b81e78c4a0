#pragma once

#include <span>

#include "bitgrid/detail/work.hpp"
#include "bitgrid/grid.hpp"
#include "grid/neighbourhood.hpp"

namespace bitgrid {

/// The number of selected cells connected to the seeds. Time grows with their runs.
std::int64_t flood_area(const Grid& grid, std::span<const Cell> seeds, Neighbourhood neighbourhood,
                        const Work& work);

/// Those cells themselves.
Grid flood(const Grid& grid, std::span<const Cell> seeds, Neighbourhood neighbourhood,
           const Work& work);

}  // namespace bitgrid
