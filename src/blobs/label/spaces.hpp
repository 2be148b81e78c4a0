// The spaces that blobs enclose.
#pragma once

#include <memory>

#include "blobs/label/labelling.hpp"

namespace bitgrid {

struct Spaces {
  std::unique_ptr<Labelling> labelling;
  /// By value or label: that of the cells round each space. One between several is left out.
  std::vector<std::int64_t> values;
};

/// The enclosed spaces between a foreground's blobs, either those that hold nodata or the others.
Spaces enclosed_spaces(const Foreground& foreground, bool with_nodata, const Work& work);

}  // namespace bitgrid
