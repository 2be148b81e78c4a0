// Convex hulls of cell corners. A corner is named by the cell whose top-left corner it is.
#pragma once

#include <span>
#include <vector>

#include "bitgrid/world.hpp"

namespace bitgrid {

/// The hull's vertices in turn, from at least three corners in reading order.
void convex_hull(std::span<const Cell> corners, std::vector<Cell>& hull);

double hull_area(std::span<const Cell> hull);

/// The greatest distance between two vertices.
double hull_diameter(std::span<const Cell> hull);
double hull_diameter(std::span<const Cell> hull, const Transform& world);

}  // namespace bitgrid
