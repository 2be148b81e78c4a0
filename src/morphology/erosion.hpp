// Where a disc fits.
#pragma once

#include "bitgrid/end.hpp"
#include "grid/band_reader.hpp"
#include "morphology/disc.hpp"

namespace bitgrid {

/// The cells on whose centres the disc fits. Time is linear in the cells, whatever the radius.
/// Only tests give `rows_per_task`.
Grid eroded(const Grid& grid, const Disc& disc, const Work& work, std::int64_t rows_per_task = 0);

}  // namespace bitgrid
