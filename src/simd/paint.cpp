#include <array>
#include <bit>

#include "simd/dispatch.hpp"
#include "simd/paint.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/paint.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/run_lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// One word of each row of a strip.
template <size_t Rows>
struct Patch {
  std::array<uint64_t, Rows> cells;
  uint64_t starts;
  const uint32_t* label;  // That of the last run that started before it.
  std::array<uint32_t*, Rows> out;

  // A vector of cells is one shuffle of the next few labels.
  //   starts  ? 0 1 1 0 0 1 0
  //   lane    0 0 1 2 2 2 3 3
  HWY_INLINE void paint_vector(size_t col) const {
    const Numbers d;
    const auto labels = shuffled(hn::LoadU(d, label + std::popcount(starts << (63 - col))),
                                 bits_before(starts >> col >> 1 & all_lanes >> 1));
    for (size_t r = 0; r < Rows; ++r)
      hn::StoreU(hn::IfThenElseZero(lanes_of(cells[r] >> col & all_lanes), labels), d,
                 out[r] + col);
  }

  HWY_INLINE void paint(size_t cols) const {
    if (cols >= 64) {
#pragma GCC unroll 16
      for (size_t col = 0; col < 64; col += lanes) paint_vector(col);
      return;
    }
    size_t col = 0;
    for (; col + lanes <= cols; col += lanes) paint_vector(col);
    for (; col < cols; ++col) {
      const uint32_t own = label[std::popcount(starts << (63 - col))];
      for (size_t r = 0; r < Rows; ++r)
        out[r][col] = own & -static_cast<uint32_t>(cells[r] >> col & 1);
    }
  }
};

template <size_t Rows>
HWY_INLINE size_t paint_strip(const uint64_t* cells, const uint64_t* starts, size_t cols,
                              const uint32_t* labels, bool zeroed,
                              std::array<uint32_t*, Rows> out) {
  const size_t words = (cols + 63) / 64;
  Patch<Rows> patch{.label = labels - 1};
  uint64_t carry = 0;
  for (size_t w = 0; w < words; ++w) {
    uint64_t any = 0;
    for (size_t r = 0; r < Rows; ++r) {
      any |= patch.cells[r] = cells[r * words + w];
      patch.out[r] = out[r] + 64 * w;
    }
    patch.starts = starts != nullptr ? starts[w] : any & ~(any << 1 | carry);
    carry = any >> 63;
    if (any == 0 && zeroed) continue;
    patch.paint(cols - 64 * w);
    patch.label += std::popcount(patch.starts);
  }
  return patch.label + 1 - labels;
}

size_t paint_row(const uint64_t* cells, const uint64_t* starts, size_t cols, const uint32_t* labels,
                 bool zeroed, uint32_t* out) {
  return paint_strip<1>(cells, starts, cols, labels, zeroed, {out});
}

size_t paint_pair(const uint64_t* cells, size_t cols, const uint32_t* labels, bool zeroed,
                  uint32_t* top, uint32_t* bottom) {
  return paint_strip<2>(cells, nullptr, cols, labels, zeroed, {top, bottom});
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(paint_row);
HWY_EXPORT(paint_pair);

std::size_t paint_row(const std::uint64_t* cells, const std::uint64_t* starts, std::size_t cols,
                      const std::uint32_t* labels, bool zeroed, std::uint32_t* out) {
  return BITGRID_DISPATCH(paint_row)(cells, starts, cols, labels, zeroed, out);
}

std::size_t paint_pair(const std::uint64_t* cells, std::size_t cols, const std::uint32_t* labels,
                       bool zeroed, std::uint32_t* top, std::uint32_t* bottom) {
  return BITGRID_DISPATCH(paint_pair)(cells, cols, labels, zeroed, top, bottom);
}

}  // namespace bitgrid::simd
#endif
