#pragma once

#include "formats/raster.hpp"

namespace bitgrid::io {

/// A drawn maze's green start and red goal: the largest spot of each, if it is small.
Markers find_colour_markers(Raster& raster, const Grid& open);

}  // namespace bitgrid::io
