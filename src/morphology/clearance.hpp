// Where a ball fits.
#pragma once

#include <vector>

#include "bitgrid/detail/extent.hpp"
#include "bitgrid/detail/work.hpp"
#include "bitgrid/end.hpp"
#include "morphology/disc.hpp"

namespace bitgrid {

/// For each cell, how far its centre is from the nearest point of a closed cell or of a
/// walled side. Time is linear in the cells, and it takes 8 bytes for each.
class Clearance {
 public:
  /// The ball gives the size of cells and the walls, and its radius does not matter.
  Clearance(const Grid& open, const detail::Extent& extent, const Disc& ball, const Work& work);

  /// The cells on whose centres a ball of this radius, which is above 0, fits.
  [[nodiscard]] Grid fitting(double radius, const Work& work) const;

  /// The square of that of a cell, by its index in reading order; 0 for a closed one.
  [[nodiscard]] double square_at(std::int64_t cell) const { return squares_[cell]; }

  /// Each clearance of an open cell once, ascending.
  [[nodiscard]] std::vector<double> radii(const Work& work) const;

 private:
  detail::Extent extent_;
  Buffer<double> squares_;
};

}  // namespace bitgrid
