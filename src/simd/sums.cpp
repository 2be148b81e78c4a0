// Adds up the runs of each piece.
#include <cstring>

#include "simd/dispatch.hpp"
#include "simd/sums.hpp"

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

// The area and the sum of rows are added as one number.
HWY_INLINE void add_cells(PieceSums& sum, uint64_t cells, uint64_t row, uint64_t twice_cols) {
  uint64_t both = 0;
  std::memcpy(&both, &sum.area, sizeof both);
  both += cells * (row << 32 | 1);
  std::memcpy(&sum.area, &both, sizeof both);
  sum.twice_col_sum += twice_cols;
}

HWY_INLINE void add_run(PieceSums& sum, const uint32_t* edges, uint32_t row) {
  const uint64_t start = edges[0];
  const uint64_t stop = edges[1];
  widen(sum, edges, row);
  add_cells(sum, stop - start, row, (start + stop - 1) * (stop - start));
}

// The same for two runs, whose terms are worked out together. Each has two lanes:
//   ends      start    stop
//   cols      ~start   stop
//   lengths   length   -length
//   cells     length   length * row, from -length * -row
HWY_INLINE void add_two(PieceSums& first, PieceSums& second, const uint32_t* edges, uint32_t row) {
#if HWY_TARGET == HWY_SCALAR
  add_run(first, edges, row);
  add_run(second, edges + 2, row);
#else
  const hn::FixedTag<uint32_t, 4> d;
  const hn::FixedTag<uint64_t, 2> wide;
  const auto ends = hn::LoadU(d, edges);
  const auto turned = hn::Shuffle2301(ends);
  const auto cols = hn::BitCast(wide, hn::Xor(ends, hn::BitCast(d, hn::Set(wide, UINT32_MAX))));
  const auto rows = hn::Set(wide, uint64_t{row + 1} << 32 | ~row);
  const auto lengths = hn::Sub(turned, ends);
  const auto cells = hn::BitCast(
      wide, hn::Mul(lengths, hn::BitCast(d, hn::Set(wide, uint64_t{0U - row} << 32 | 1))));
  const auto twice_cols =
      hn::Add(hn::MulEven(lengths, ends), hn::MulEven(lengths, hn::Sub(turned, hn::Set(d, 1))));
  const auto add = [&](PieceSums& sum, auto bounds, auto terms) HWY_ATTR {
    hn::StoreU(hn::Max(hn::BitCast(d, bounds), hn::LoadU(d, &sum.not_col_start)), d,
               &sum.not_col_start);
    hn::StoreU(hn::BitCast(d, hn::Add(terms, hn::BitCast(wide, hn::LoadU(d, &sum.area)))), d,
               &sum.area);
  };
  add(first, hn::InterleaveLower(wide, cols, rows), hn::InterleaveLower(wide, cells, twice_cols));
  add(second, hn::InterleaveUpper(wide, cols, rows), hn::InterleaveUpper(wide, cells, twice_cols));
#endif
}

constexpr size_t group = 8;

HWY_INLINE bool is_one_piece(const uint32_t* piece) {
  const Numbers d;
  auto others = hn::Zero(d);
  for (size_t i = 0; i < group; i += lanes)
    others = hn::Or(others, hn::Xor(hn::LoadU(d, piece + i), hn::Set(d, *piece)));
  return hn::AllTrue(d, hn::Eq(others, hn::Zero(d)));
}

// One by one, each run would wait for the sums of the one before.
HWY_INLINE void add_group(PieceSums& sum, const uint32_t* edges, uint32_t row) {
  uint64_t cells = 0;
  uint64_t squares = 0;
  for (size_t run = 0; run < group; ++run) {
    const uint64_t start = edges[2 * run];
    const uint64_t stop = edges[2 * run + 1];
    cells += stop - start;
    squares += (start + stop) * (stop - start);
  }
  sum.not_col_start = HWY_MAX(sum.not_col_start, ~edges[0]);
  sum.col_stop = HWY_MAX(sum.col_stop, edges[2 * group - 1]);
  sum.not_row_start = HWY_MAX(sum.not_row_start, ~row);
  sum.row_stop = row + 1;
  add_cells(sum, cells, row, squares - cells);
}

void sum_pieces(const BandRuns& runs, PieceSums* HWY_RESTRICT sums) {
  if (runs.pieces == 0) return;
  std::memset(sums, 0, runs.pieces * sizeof(PieceSums));
  const uint32_t* HWY_RESTRICT edges = runs.edges.data();
  const uint32_t* HWY_RESTRICT piece = runs.piece.data();
  for (uint32_t r = 0; r < runs.rows(); ++r) {
    size_t run = runs.row_begin[r];
    const size_t end = runs.row_begin[r + 1];
    for (; run + group <= end; run += group) {
      if (is_one_piece(piece + run)) {
        add_group(sums[piece[run]], edges + 2 * run, r);
        continue;
      }
#pragma GCC unroll 4
      for (size_t i = 0; i < group; i += 2)
        add_two(sums[piece[run + i]], sums[piece[run + i + 1]], edges + 2 * (run + i), r);
    }
    for (; run < end; ++run) add_run(sums[piece[run]], edges + 2 * run, r);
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
