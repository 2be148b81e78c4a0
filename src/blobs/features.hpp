#pragma once

#include "blobs/census.hpp"

namespace bitgrid {

[[nodiscard]] inline bool needs_second_pass(const Measurements& wanted) {
  return !wanted.features.empty() || wanted.intensity || wanted.intensity_rows != nullptr;
}

/// Throws InvalidArgument if the intensity image does not fit the grid.
void check_measurements(const GridView& grid, const Measurements& wanted);

/// Adds the wanted columns to the basic table of a census that has its labels.
void add_features(BlobTable& table, const Census& census, const Measurements& wanted,
                  const Work& work);

}  // namespace bitgrid
