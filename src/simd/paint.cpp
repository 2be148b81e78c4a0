#include <array>
#include <bit>

#include "simd/dispatch.hpp"
#include "simd/runs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/paint.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using std::size_t;
using std::uint32_t;
using std::uint64_t;

// `label` points at the label of the last run that started before this word.
HWY_INLINE void paint_cells(uint64_t cells, uint64_t starts, size_t count, const uint32_t* label,
                            uint32_t* out) {
  for (size_t i = 0; i < count; ++i) {
    label += starts >> i & 1;
    out[i] = *label & -static_cast<uint32_t>(cells >> i & 1);
  }
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void paint_word(uint64_t cells, uint64_t starts, size_t count, const uint32_t* label,
                           uint32_t* out) {
  paint_cells(cells, starts, count, label, out);
}

constexpr auto paint_values = paint_word;
constexpr size_t lanes = 1;

#else

using Tag = hn::CappedTag<uint32_t, 8>;
constexpr size_t lanes = hn::MaxLanes(Tag());

// A vector of cells is one shuffle of the next few labels. For each pattern of cells, this holds
// the lane that each cell takes. No cell needs the last lane, so it supplies the zeros.
//   cells  1 1 0 1 0 0 1 1
//   lane   0 0 7 1 7 7 2 2
alignas(64) constexpr auto shuffles = [] {
  std::array<std::array<std::int32_t, lanes>, size_t{1} << lanes> table{};
  for (size_t cells = 0; cells < table.size(); ++cells) {
    std::int32_t run = 0;
    for (size_t i = 0; i < lanes; ++i) {
      const bool selected = (cells >> i & 1) != 0;
      if (selected && i > 0 && (cells >> (i - 1) & 1) == 0) ++run;
      table[cells][i] = selected ? run : static_cast<std::int32_t>(lanes) - 1;
    }
  }
  return table;
}();

HWY_INLINE void paint_word(uint64_t cells, uint64_t starts, size_t count, const uint32_t* label,
                           uint32_t* out) {
  const Tag d;
  const auto all_but_last = hn::FirstN(d, lanes - 1);
  for (size_t i = 0; i < count; i += lanes) {
    const uint32_t* first = label + std::popcount(starts << (63 - i));
    const auto labels = hn::IfThenElseZero(all_but_last, hn::LoadU(d, first));
    const auto order = hn::SetTableIndices(d, shuffles[cells >> i & (shuffles.size() - 1)].data());
    hn::StoreU(hn::TableLookupLanes(labels, order), d, out + i);
  }
}

// Runs of values need no gap between them, so the starts alone say which lane each cell takes.
//   starts  ? 0 1 1 0 0 1 0
//   lane    0 0 1 2 2 2 3 3
alignas(64) constexpr auto value_shuffles = [] {
  std::array<std::array<std::int32_t, lanes>, size_t{1} << lanes> table{};
  for (size_t starts = 0; starts < table.size(); ++starts) {
    for (size_t i = 1; i < lanes; ++i)
      table[starts][i] = table[starts][i - 1] + static_cast<std::int32_t>(starts >> i & 1);
  }
  return table;
}();

HWY_INLINE void paint_values(uint64_t cells, uint64_t starts, size_t count, const uint32_t* label,
                             uint32_t* out) {
  const Tag d;
  for (size_t i = 0; i < count; i += lanes) {
    const auto labels = hn::LoadU(d, label + std::popcount(starts << (63 - i)));
    const auto order =
        hn::SetTableIndices(d, value_shuffles[starts >> i & (value_shuffles.size() - 1)].data());
    const uint64_t selected = cells >> i;
    hn::StoreU(
        hn::IfThenElseZero(hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&selected)),
                           hn::TableLookupLanes(labels, order)),
        d, out + i);
  }
}

#endif

template <bool OfValues>
HWY_INLINE size_t paint_words(const uint64_t* cells, const uint64_t* value_starts, size_t cols,
                              const uint32_t* labels, bool zeroed, uint32_t* out) {
  size_t runs = 0;
  uint64_t carry = 0;
  for (size_t col = 0; col < cols; col += 64) {
    const uint64_t word = *cells++;
    const uint64_t starts = OfValues ? *value_starts++ : word & ~(word << 1 | carry);
    carry = word >> 63;
    if (word == 0 && zeroed) continue;
    const uint32_t* label = labels + runs - 1;
    const auto paint = [&](size_t count) HWY_ATTR {
      OfValues ? paint_values(word, starts, count, label, out + col)
               : paint_word(word, starts, count, label, out + col);
    };
    if (cols - col >= 64) {
      paint(64);
    } else {
      const size_t done = (cols - col) / lanes * lanes;
      paint(done);
      paint_cells(word >> done, starts >> done, cols - col - done,
                  label + std::popcount(starts & ((uint64_t{1} << done) - 1)), out + col + done);
    }
    runs += std::popcount(starts);
  }
  return runs;
}

size_t paint_row(const uint64_t* cells, const uint64_t* starts, size_t cols, const uint32_t* labels,
                 bool zeroed, uint32_t* out) {
  return starts == nullptr ? paint_words<false>(cells, starts, cols, labels, zeroed, out)
                           : paint_words<true>(cells, starts, cols, labels, zeroed, out);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(paint_row);

std::size_t paint_row(const std::uint64_t* cells, const std::uint64_t* starts, std::size_t cols,
                      const std::uint32_t* labels, bool zeroed, std::uint32_t* out) {
  return BITGRID_DISPATCH(paint_row)(cells, starts, cols, labels, zeroed, out);
}

}  // namespace bitgrid::simd
#endif
