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

/// The same for some rows of a mask.
void find_mask_pieces(const GridView& view, const Word* cells, std::int64_t rows,
                      Neighbourhood neighbourhood, simd::Detail detail, simd::BandRuns& runs);

/// After Detail::links: makes the parts the pieces, so that seams join them as they do any others.
/// BandRuns::part then holds what were the pieces. Only the parts at the seams get values.
void swap_in_parts(LabelledBand& labelled);

}  // namespace bitgrid
