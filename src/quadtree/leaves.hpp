#pragma once

#include "bitgrid/detail/work.hpp"
#include "quadtree/result.hpp"

namespace bitgrid {

/// Visits the leaves in Z order. It holds every level above the cells: two thirds of their memory.
void walk_leaves(const Grid& cells, const detail::Extent& extent, const LevelRange& range,
                 const Quadtree::LeafVisitor& visit, const Work& work);

}  // namespace bitgrid
