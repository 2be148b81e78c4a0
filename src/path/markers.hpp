// The cells that a map marks as the start and the goal.
#pragma once

#include "bitgrid/map.hpp"
#include "bitgrid/path.hpp"

namespace bitgrid {

/// The end that is given, else the one that the grid's map marks, if any.
std::optional<End> or_marked(const std::optional<End>& given, const GridView& grid,
                             std::vector<Cell> Markers::*which);

/// The same view, unless the selection has closed a marker; then a copy of its cells in which that
/// is open. The copy borrows the transform.
GridView with_markers_open(const GridView& grid);

}  // namespace bitgrid
