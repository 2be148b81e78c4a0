#pragma once

#include "blobs/label/labelling.hpp"

namespace bitgrid {

struct Patch {
  std::int64_t area = 0;
  bool small = false;
  std::int64_t largest = 0;  ///< The label of its largest neighbour, if it is small and has any.
  std::int64_t largest_area = 0;
};

/// `patches` is indexed by final label. Of equal neighbours, that wins which GDAL meets first: it
/// goes through the cells in reading order, and looks up, up left, up right and then left.
void find_largest_neighbours(const Labelling& labelling, std::span<Patch> patches,
                             const Work& work);

}  // namespace bitgrid
