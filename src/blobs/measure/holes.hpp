// What Euler's formula cannot know of a blob's holes.
#pragma once

#include "blobs/label/labelling.hpp"

namespace bitgrid {

[[nodiscard]] inline bool needs_correct_holes(const Foreground& foreground) {
  return foreground.by == By::label || BandReader(foreground.view).has_nodata();
}

/// The formula takes a blob for one part, and any enclosed space for a hole.
void correct_holes(BlobTable::Integers& holes, const Labelling& labelling, const Work& work);

}  // namespace bitgrid
