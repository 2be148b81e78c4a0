#pragma once

#include "blobs/label/labelling.hpp"

namespace bitgrid {

[[nodiscard]] inline bool needs_second_pass(const Measurements& wanted) {
  return !wanted.features.empty() || wanted.intensity || wanted.intensity_rows != nullptr ||
         !wanted.intensities.empty() || wanted.within;
}

/// Adds the wanted columns to the basic table of a labelling that has its final labels.
void add_features(BlobTable& table, const Labelling& labelling, const Measurements& wanted,
                  const Work& work);

}  // namespace bitgrid
