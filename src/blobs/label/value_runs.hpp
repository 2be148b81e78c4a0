// From a band of values to its runs and pieces.
#pragma once

#include "bitgrid/blobs.hpp"
#include "blobs/label/labelled_band.hpp"
#include "grid/neighbourhood.hpp"

namespace bitgrid {

/// Finds the runs and pieces of the band in `labelled`. By label, a piece is all of the band's
/// cells of one value. A band that has no cells yet gets those that are neither zero nor nodata.
/// By value, the pieces that reach no seam get values only from Detail::runs up.
/// Throws InvalidArgument if a selected cell's value is needed, and is no whole number.
void find_pieces(const GridView& view, By by, Neighbourhood neighbourhood, simd::Detail detail,
                 LabelledBand& labelled);

/// The same for a mask, which has `cells` in place of the band's own.
void find_mask_pieces(const GridView& view, const Word* cells, const Band& band,
                      Neighbourhood neighbourhood, simd::Detail detail, simd::BandRuns& runs);

/// After Detail::links: swaps the pieces with the parts, of which only those at the seams get
/// values.
void swap_in_parts(LabelledBand& labelled);

/// Whether a view's values are uint64, which as_number() must be told.
bool has_unsigned_values(const GridView& view);

}  // namespace bitgrid
