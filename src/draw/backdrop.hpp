// What lies under a result: the grid's cells, or the picture that they came from.
#pragma once

#include "bitgrid/draw.hpp"
#include "draw/canvas.hpp"

namespace bitgrid::draw {

/// That of a volume has room for three slices, which the next two paint.
Canvas canvas_for(const GridView& grid, std::string title);

/// Colours each tile by its share of selected cells. For a flat grid, returns whether none, all or
/// some are.
std::vector<LeafValue> paint_cells(Canvas& canvas, const GridView& grid, Colour unselected,
                                   Colour selected, const Progress& progress);

/// False, with nothing painted, if the file is text.
bool paint_source(Canvas& canvas, const MapFile& file);

}  // namespace bitgrid::draw
