// Where the front lies on a closed cell, it drops to the next open one, and drags its neighbours
// down in a cone. Everywhere else, a vector of columns costs one comparison.
//   before   x x x # x x x      after   x x . # . x x
//            . . . # . . .              . . x # x . .
//            . . . . . . .              . . . x . . .
#include "simd/front.hpp"

#include <array>
#include <bit>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/front.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/masks.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using std::size_t;
using std::uint64_t;

// How far each entry is from the middle one.
template <class Row>
constexpr auto distances = [] {
  std::array<Row, 2 * front_block> table{};
  for (size_t i = 0; i < table.size(); ++i)
    table[i] = static_cast<Row>(i < front_block ? front_block - i : i - front_block);
  return table;
}();

template <class Row>
HWY_INLINE Lowered lower_front(Front<Row>& state) {
  const hn::CappedTag<Row, front_block> d;
  constexpr Row lanes = hn::MaxLanes(d);
  const Front<Row> front = state;
  const auto cone = [&](Row height, size_t lane) HWY_ATTR {
    return hn::Sub(hn::Set(d, height), hn::LoadU(d, &distances<Row>[front_block - lane]));
  };
  const auto drag = [&](size_t col, Row height, size_t lane) HWY_ATTR {
    hn::StoreU(hn::Max(hn::LoadU(d, front.heights + col), cone(height, lane)), d,
               front.heights + col);
  };
  size_t col = front.next_col;
  for (int drops = 0; drops < 1 << 14; ++drops) {
    uint64_t blocked = 0;
    for (; col < front.cols; col += lanes) {
      const auto rows = hn::Add(hn::LoadU(d, front.heights + col), hn::Set(d, front.routes + 1));
      blocked = bits_of(d, hn::Gt(rows, hn::LoadU(d, front.limits + col)));
      if (blocked != 0) break;
    }
    if (blocked == 0) return Lowered::to_a_route;
    auto heights = hn::LoadU(d, front.heights + col);
    auto limits = hn::LoadU(d, front.limits + col);
    Row left = 0;  // The cones' heights just beside this vector.
    Row right = 0;
    for (; blocked != 0; blocked &= blocked - 1) {
      const Row lane = __builtin_ctzll(blocked);
      const uint64_t* column = front.columns + (col + lane) * front.words;
      size_t row = front.heights[col + lane] + front.routes;
      uint64_t open = 0;
      for (;; row = (row | 63) + 1) {
        if (HWY_UNLIKELY(row / 64 >= front.words)) return Lowered::off_the_grid;
        open = column[row / 64] >> (row % 64);
        if (HWY_LIKELY(open != 0)) break;
      }
      // Adding its lowest bit carries to the end of the first open stretch.
      const auto limit = static_cast<Row>(row + std::countr_zero(open + (open & -open)));
      const Row height = static_cast<Row>(row + __builtin_ctzll(open)) - front.routes;
      const auto own = cone(height, lane);
      heights = hn::Max(heights, own);
      limits = hn::IfThenElse(hn::Eq(own, hn::Set(d, height)), hn::Set(d, limit), limits);
      left = HWY_MAX(left, height - lane - 1);
      right = HWY_MAX(right, height + lane - lanes);
    }
    hn::StoreU(heights, d, front.heights + col);
    hn::StoreU(limits, d, front.limits + col);
    for (size_t at = col + lanes; at < front.cols && right > front.heights[at]; at += lanes) {
      drag(at, right, 0);
      right -= lanes;
    }
    for (; col > 0 && left > front.heights[col - 1]; left -= lanes)
      drag(col -= lanes, left, lanes - 1);
  }
  state.next_col = col;
  return Lowered::not_yet;
}

Lowered lower_narrow(Front<std::int32_t>& front) { return lower_front(front); }
Lowered lower_wide(Front<std::int64_t>& front) { return lower_front(front); }

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(lower_narrow);
HWY_EXPORT(lower_wide);

Lowered lower(Front<std::int32_t>& front) { return BITGRID_DISPATCH(lower_narrow)(front); }
Lowered lower(Front<std::int64_t>& front) { return BITGRID_DISPATCH(lower_wide)(front); }

}  // namespace bitgrid::simd
#endif
