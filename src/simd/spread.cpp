#include "simd/spread.hpp"

#include <cstring>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/spread.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/masks.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using std::int64_t;
using std::size_t;
using std::uint32_t;

HWY_INLINE uint32_t steps_from(const Spread& spread, int64_t bit) {
  uint32_t open = 0;
  for (int step = 0; step < step_count; step += 3) {
    const int64_t first = bit + spread.offsets[step].bit;
    uint32_t bits = 0;
    std::memcpy(&bits, spread.open + (first >> 3), sizeof bits);
    open |= (bits >> (first & 7) & 7) << step;
  }
  if (spread.cuts_corners) return open & spread.moves;
  // Along each axis in turn, a step needs the one that stays in the middle of that axis.
  const auto through = [&](uint32_t middle, int apart) {
    middle &= open;
    open &= middle | middle << apart | middle >> apart;
  };
  through(0222222222, 1);
  through(0070070070, 3);
  through(0000777000, 9);
  return open & spread.moves;
}

// The steps after which a cell would be nearer than it is. Each row of three takes one vector.
HWY_INLINE uint32_t improving(const Spread& spread, const double* at, double length) {
  const hn::CappedTag<double, 4> d;
  const auto infinity = hn::Set(d, std::numeric_limits<double>::infinity());
  uint32_t better = 0;
  for (int step = 0; step < step_count; step += 3) {
    uint32_t row = 0;
    for (size_t i = 0; i < 3; i += hn::Lanes(d)) {
      const auto known = hn::Xor(hn::LoadU(d, at + spread.offsets[step].cell + i), infinity);
      const auto offered = hn::Add(hn::Set(d, length), hn::LoadU(d, &spread.costs[step + i]));
      row |= bits_of(d, hn::Lt(offered, known)) << i;
    }
    better |= (row & 7) << step;
  }
  return better;
}

int64_t settle(Spread& spread, int64_t bucket, std::span<const Reached> cells) {
  constexpr size_t ahead = 6;
  double* const lengths = spread.lengths.data();
  const int64_t margin = spread.offsets.back().cell + 2;
  const int64_t end = std::ssize(spread.lengths) - margin;
  const bool by_vectors = std::popcount(spread.moves) > 6;
  const size_t ring = spread.buckets.size() - 1;
  int64_t added = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    const int64_t later = cells[HWY_MIN(i + ahead, cells.size() - 1)].cell;
    for (int step = 1; step < step_count && later >= margin && later < end; step += 3)
      __builtin_prefetch(lengths + later + spread.offsets[step].cell);
    const auto [cell, bit] = cells[i];
    if ((spread.settled[bit >> 3] >> (bit & 7) & 1) != 0) continue;
    spread.settled[bit >> 3] |= 1 << (bit & 7);
    const double length = Spread::decoded(lengths[cell]);
    uint32_t steps = steps_from(spread, bit);
    if (by_vectors && cell >= margin && cell < end)
      steps &= improving(spread, lengths + cell, length);
    for (; steps != 0; steps &= steps - 1) {
      const int step = std::countr_zero(steps);
      const Reached next{cell + spread.offsets[step].cell, bit + spread.offsets[step].bit};
      const double known = Spread::decoded(lengths[next.cell]);
      const double offered = length + spread.costs[step];
      if (offered >= known) continue;
      lengths[next.cell] = Spread::encoded(offered);
      const int64_t into =
          HWY_MAX(static_cast<int64_t>(offered * spread.buckets_per_length), bucket + 1);
      // It may be waiting in that bucket already.
      if (known * spread.buckets_per_length < static_cast<double>(into + 1)) continue;
      spread.buckets[into & ring].push_back(next);
      ++added;
    }
  }
  return added;
}

uint32_t steps_from_cell(const Spread& spread, int64_t bit) { return steps_from(spread, bit); }

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(settle);
HWY_EXPORT(steps_from_cell);

std::int64_t settle(Spread& spread, std::int64_t bucket, std::span<const Reached> cells) {
  return BITGRID_DISPATCH(settle)(spread, bucket, cells);
}

std::uint32_t Spread::steps_from(std::int64_t bit) const {
  return BITGRID_DISPATCH(steps_from_cell)(*this, bit);
}

}  // namespace bitgrid::simd
#endif
