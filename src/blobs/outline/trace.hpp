#pragma once

#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/work.hpp"
#include "blobs/outline/rings.hpp"

namespace bitgrid {

/// The rings of the kept blobs. Reads the grid once to tell their parts apart, and once to trace.
Rings trace_rings(const Blobs& blobs, const Work& work);

}  // namespace bitgrid
