// The area, the box and the centroid of each piece of a band.
#pragma once

#include "simd/runs.hpp"

namespace bitgrid::simd {

/// Sums over a piece, with rows counted from the band's first. Starts are stored complemented, so
/// that all four bounds grow from zero by `max`.
struct PieceSums {
  std::uint32_t not_col_start, col_stop, not_row_start, row_stop;
  std::uint32_t area, row_sum;
  std::uint64_t twice_col_sum;
};

/// The same in a volume, with rows counted in their plane, and planes from the band's first.
struct VolumeSums {
  std::uint32_t not_col_start, col_stop, not_row_start, row_stop, not_plane_start, plane_stop;
  std::uint64_t area, plane_sum, row_sum, twice_col_sum;
};

/// Fills in sums[0, runs.pieces).
void sum_pieces(const BandRuns& runs, PieceSums* sums);
void sum_planes(const BandRuns& runs, std::size_t plane_rows, VolumeSums* sums);

}  // namespace bitgrid::simd
