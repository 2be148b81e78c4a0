// Filters of a grey picture or volume. Each goes along one axis after another, in time that does
// not grow with its size. Sizes are in cells; of the shortest side, if those are oblong.
#pragma once

#include <cmath>
#include <set>
#include <span>

#include "bitgrid/buffer.hpp"
#include "bitgrid/detail/work.hpp"
#include "grid/cell_sides.hpp"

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

/// Without NaN, and counted up to 3: a blank picture has 1, and a mask 2.
inline std::size_t count_different(std::span<const float> greys) {
  std::set<float> seen;
  for (std::size_t i = 0; i < greys.size() && seen.size() < 3; ++i) {
    if (!std::isnan(greys[i])) seen.insert(greys[i]);
  }
  return seen.size();
}

/// A Gaussian, to within a thousandth of its height.
void smooth(Greys& greys, double sigma, const Work& work);

/// The same, but kept between the least and the greatest cell within four sigmas along each axis.
/// So what is flat stays so to the last bit.
void smooth_within_range(Greys& greys, double sigma, const Work& work);

/// Along each axis in turn, takes off whatever is narrower than twice the radius. A slope is
/// followed up to the edges, and up to nodata.
void open_along_axes(Greys& greys, double radius, const Work& work);

}  // namespace bitgrid
