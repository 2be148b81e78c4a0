#pragma once

#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/work.hpp"
#include "blobs/outline/rings.hpp"

namespace bitgrid {

/// The rings of the kept blobs, from one more pass over their grid.
Rings trace_rings(const Blobs& blobs, const Work& work);

/// The same while the blobs are first found, with their basic table. The options have no filters.
std::pair<Rings, BlobTable> find_and_trace(const GridView& grid, const BlobOptions& options);

}  // namespace bitgrid
