// The spaces that blobs enclose.
#pragma once

#include <memory>

#include "blobs/label/labelling.hpp"

namespace bitgrid {

struct Spaces {
  std::unique_ptr<Labelling> labelling;
  /// By value or label, or of split blobs: that of the cells round each space. One between several
  /// is left out.
  std::vector<std::int64_t> values;
};

enum class Holding { nodata, no_nodata };

/// The enclosed spaces between a foreground's blobs that hold nodata, or those that hold none.
Spaces enclosed_spaces(const Foreground& foreground, Holding holding, const Work& work);

}  // namespace bitgrid
