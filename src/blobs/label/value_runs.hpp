// From a band of values to its runs and pieces.
#pragma once

#include "bitgrid/blobs.hpp"
#include "blobs/label/labelled_band.hpp"
#include "grid/neighbourhood.hpp"

namespace bitgrid {

/// Finds the runs and pieces of `band`, a band of `view`, and leaves them in `labelled`. By label,
/// a piece is all of the band's cells of one value.
/// Throws InvalidArgument if a selected cell's value is needed, and is no whole number.
void find_pieces(const GridView& view, Band& band, By by, Neighbourhood neighbourhood,
                 LabelledBand& labelled);

/// Whether a view's values are uint64, which as_number() must be told.
bool has_unsigned_values(const GridView& view);

}  // namespace bitgrid
