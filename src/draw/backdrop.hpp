// What lies under a result: the grid's cells.
#pragma once

#include "bitgrid/draw.hpp"
#include "draw/canvas.hpp"

namespace bitgrid::draw {

/// That of a volume has room for three slices, which paint_cells() paints.
Canvas canvas_for(const GridView& grid, std::string title);

/// Colours each tile by its share of selected cells. For a flat grid, returns whether none, all or
/// some are.
std::vector<LeafValue> paint_cells(Canvas& canvas, const GridView& grid, Colour unselected,
                                   Colour selected, const Progress& progress);

}  // namespace bitgrid::draw
