// What the options of blobs ask for, and whether they make sense.
#pragma once

#include "bitgrid/blobs.hpp"
#include "grid/names.hpp"

namespace bitgrid {

bool drops_blobs(const BlobOptions& options);

/// Throws InvalidArgument unless the options make sense for a grid of this size and place.
void check_options(const BlobOptions& options, const Extent& extent, const Transform* transform);

}  // namespace bitgrid
