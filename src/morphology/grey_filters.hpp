// Filters of a grey picture or volume. Each goes along one axis after another, in time that does
// not grow with its size. Sizes are in cells; of the shortest side, if those are oblong.
#pragma once

#include "bitgrid/buffer.hpp"
#include "bitgrid/detail/work.hpp"
#include "morphology/cell_sides.hpp"

namespace bitgrid {

/// NaN is nodata. It stays where it is, and counts for no more than what lies past the edges.
struct Greys {
  detail::Extent extent;
  CellSides sides;
  Buffer<float> values;

  void negate() {
    for (float& value : values) value = -value;
  }
};

/// A Gaussian, to within a thousandth of its height.
void smooth(Greys& greys, double sigma, const Work& work);

/// Lowers each cell to the top of the highest box of this radius that fits under it, which takes
/// off whatever is narrower than the box. A slope is followed right up to the edge, where the
/// result may then be a little above the cell.
void open_by_box(Greys& greys, double radius, const Work& work);

}  // namespace bitgrid
