// Turning a volume of values that is in Fortran order costs more than labelling it. So it is
// labelled as it lies, with planes and columns swapped, and its blobs are then numbered anew.
#pragma once

#include "blobs/label/labelling.hpp"

namespace bitgrid {

/// The same numbers, with the columns for planes and the planes for columns.
ArrayView swapped_axes(const ArrayView& array, const Extent& extent);

/// For a labelling of such a volume, which has kept its pieces: the label that each of its final
/// labels has in the reading order of the volume itself.
std::vector<std::int64_t> labels_before_swapping(const Labelling& labelling, const Work& work);

}  // namespace bitgrid
