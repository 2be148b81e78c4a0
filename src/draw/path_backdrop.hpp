// Chooses what a path is drawn over.
#pragma once

#include "bitgrid/draw.hpp"
#include "draw/canvas.hpp"

namespace bitgrid::draw {

/// Paints DrawOptions::image if there is one, and else the cells of a flat grid, with dearer ones
/// darker.
void paint_under_path(Canvas& canvas, const GridView& grid, const DrawOptions& options);

}  // namespace bitgrid::draw
