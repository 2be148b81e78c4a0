#pragma once

#include "draw/canvas.hpp"

namespace bitgrid::draw {

/// In the bottom left corner, if the grid's cells have a length and the picture has room.
void add_scale_bar(Canvas& canvas, const GridView& grid);

}  // namespace bitgrid::draw
