// Adds up the runs of each piece.
#include <cstring>

#include "simd/dispatch.hpp"
#include "simd/runs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/sums.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/run_lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// Makes the piece's bounds hold a run. It reads the edges of the next run too.
template <class Sums>
HWY_INLINE void widen(Sums& sum, const uint32_t* edges, uint32_t row) {
#if HWY_TARGET == HWY_SCALAR
  sum.not_col_start = HWY_MAX(sum.not_col_start, ~edges[0]);
  sum.col_stop = HWY_MAX(sum.col_stop, edges[1]);
  sum.not_row_start = HWY_MAX(sum.not_row_start, ~row);
  sum.row_stop = HWY_MAX(sum.row_stop, row + 1);
#else
  const hn::FixedTag<uint32_t, 4> d;
  const auto rows = hn::OddEven(hn::Set(d, row + 1), hn::Set(d, row));
  const auto bounds = hn::Xor(hn::ConcatUpperLower(d, rows, hn::LoadU(d, edges)),
                              hn::OddEven(hn::Zero(d), hn::Set(d, ~0U)));
  hn::StoreU(hn::Max(bounds, hn::LoadU(d, &sum.not_col_start)), d, &sum.not_col_start);
#endif
}

void sum_pieces(const BandRuns& runs, PieceSums* HWY_RESTRICT sums) {
  if (runs.pieces == 0) return;
  std::memset(sums, 0, runs.pieces * sizeof(PieceSums));
  const uint32_t* HWY_RESTRICT edges = runs.edges.data();
  const uint32_t* HWY_RESTRICT piece = runs.piece.data();
  for (uint32_t r = 0; r < runs.rows(); ++r) {
    const size_t end = runs.row_begin[r + 1];
    for (size_t run = runs.row_begin[r]; run < end; ++run) {
      const uint64_t start = edges[2 * run];
      const uint64_t stop = edges[2 * run + 1];
      PieceSums& sum = sums[piece[run]];
      widen(sum, edges + 2 * run, r);
      // The area and the sum of rows are added as one number.
      uint64_t both = 0;
      std::memcpy(&both, &sum.area, sizeof both);
      both += (stop - start) * (uint64_t{r} << 32 | 1);
      std::memcpy(&sum.area, &both, sizeof both);
      sum.twice_col_sum += (start + stop - 1) * (stop - start);
    }
  }
}

void sum_planes(const BandRuns& runs, size_t plane_rows, VolumeSums* HWY_RESTRICT sums) {
  if (runs.pieces == 0) return;
  std::memset(sums, 0, runs.pieces * sizeof(VolumeSums));
  const uint32_t* HWY_RESTRICT edges = runs.edges.data();
  const uint32_t* HWY_RESTRICT piece = runs.piece.data();
  for (uint32_t plane = 0; plane < runs.rows() / plane_rows; ++plane) {
    const uint32_t* row_begin = &runs.row_begin[plane * plane_rows];
    for (uint32_t r = 0; r < plane_rows; ++r) {
      for (size_t run = row_begin[r], end = row_begin[r + 1]; run < end; ++run) {
        const uint64_t start = edges[2 * run];
        const uint64_t length = edges[2 * run + 1] - start;
        VolumeSums& sum = sums[piece[run]];
        widen(sum, edges + 2 * run, r);
        sum.not_plane_start = HWY_MAX(sum.not_plane_start, ~plane);
        sum.plane_stop = plane + 1;
        sum.area += length;
        sum.plane_sum += length * plane;
        sum.row_sum += length * r;
        sum.twice_col_sum += length * (2 * start + length - 1);
      }
    }
  }
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(sum_pieces);
HWY_EXPORT(sum_planes);

void sum_pieces(const BandRuns& runs, PieceSums* sums) { BITGRID_DISPATCH(sum_pieces)(runs, sums); }

void sum_planes(const BandRuns& runs, std::size_t plane_rows, VolumeSums* sums) {
  BITGRID_DISPATCH(sum_planes)(runs, plane_rows, sums);
}

}  // namespace bitgrid::simd
#endif
