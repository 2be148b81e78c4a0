// Routes from the left side to the right, in linear time. docs/routes.md says why this is exact.
#pragma once

#include <vector>

#include "bitgrid/detail/work.hpp"
#include "bitgrid/grid.hpp"
#include "bitgrid/moves.hpp"

namespace bitgrid {

using Route = std::vector<Cell>;

/// Counts the routes, and lists them unless `routes` is null. There are 4 moves, or 8 that cut
/// corners.
std::int64_t routes_by_levels(const Grid& open, Moves moves, std::vector<Route>* routes,
                              const Work& work);

}  // namespace bitgrid
