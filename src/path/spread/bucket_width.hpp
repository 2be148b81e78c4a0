// How wide the buckets of a search should be. It changes only the speed.
#pragma once

#include <span>
#include <vector>

#include "bitgrid/grid.hpp"
#include "simd/spread.hpp"

namespace bitgrid {

/// The mean costs of some pairs of open cells side by side, from all over the grid; ascending.
std::vector<double> sample_of_steps(const Grid& open, simd::CostPlane costs);

/// The width at which fewest of such steps, less `estimated`, would stay within a bucket or leave
/// the ring. Either takes a heap.
double bucket_width(std::span<const double> sample, double estimated);

}  // namespace bitgrid
