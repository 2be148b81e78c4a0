// Chooses what blobs are drawn over.
#pragma once

#include "bitgrid/draw.hpp"
#include "draw/canvas.hpp"

namespace bitgrid::draw {

/// Paints the first of these that there is: a source file of many shades, DrawOptions::image, the
/// shades that a map was selected in, a source file that is a mask, or paper. Returns whether it
/// was one of the first three, whose objects should stay in sight.
bool paint_under_blobs(Canvas& canvas, const Blobs& blobs, const DrawOptions& options);

}  // namespace bitgrid::draw
