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

constexpr size_t ahead = 32;  // How many cells early memory is fetched.

// A bit for each step that leads to a set bit.
HWY_INLINE uint32_t around(const Spread& spread, const std::uint8_t* bits, int64_t bit) {
  uint32_t found = 0;
  for (int step = 0; step < step_count; step += 3) {
    const int64_t first = bit + spread.offsets[step].bit;
    uint32_t some = 0;
    std::memcpy(&some, bits + (first >> 3), sizeof some);
    found |= (some >> (first & 7) & 7) << step;
  }
  return found;
}

HWY_INLINE uint32_t steps_from(const Spread& spread, int64_t bit) {
  uint32_t open = around(spread, spread.open, bit);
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

// The first cell of a row of three; or the cell itself, which is at hand, if no step goes there.
HWY_INLINE const double* row_of(const Spread& spread, const double* at, uint32_t steps, int first) {
  return at + (spread.offsets[first].cell & -static_cast<int64_t>((steps >> first & 7) != 0));
}

// The steps after which a cell would be nearer than it is. Each row of three takes one vector.
HWY_INLINE uint32_t improving(const Spread& spread, const double* at, uint32_t steps,
                              double length) {
  const hn::CappedTag<double, 4> d;
  const auto untouched = hn::Set(d, spread.untouched);
  uint32_t better = 0;
  for (int step = 0; step < step_count; step += 3) {
    uint32_t row = 0;
    for (size_t i = 0; i < 3; i += hn::Lanes(d)) {
      const auto known = hn::Xor(hn::LoadU(d, row_of(spread, at, steps, step) + i), untouched);
      const auto offered = hn::Add(hn::Set(d, length), hn::LoadU(d, &spread.costs[step + i]));
      row |= bits_of(d, hn::Lt(offered, known)) << i;
    }
    better |= (row & 7) << step;
  }
  return steps & better;
}

// Returns how many cells it has put into buckets.
HWY_INLINE int64_t offer(Spread& spread, int64_t bucket, Reached from, uint32_t steps,
                         double length) {
  int64_t added = 0;
  for (; steps != 0; steps &= steps - 1) {
    const int step = std::countr_zero(steps);
    const Reached next{from.cell + spread.offsets[step].cell, from.bit + spread.offsets[step].bit};
    const double known = spread.coded(spread.lengths[next.cell]);
    const double offered = length + spread.costs[step];
    if (offered >= known) continue;
    spread.lengths[next.cell] = spread.coded(offered);
    const int64_t into =
        HWY_MAX(static_cast<int64_t>(offered * spread.buckets_per_length), bucket + 1);
    // It may be waiting in that bucket already.
    if (known * spread.buckets_per_length < static_cast<double>(into + 1)) continue;
    spread.buckets[into & (spread.buckets.size() - 1)].push_back(next);
    ++added;
  }
  return added;
}

// Leaves those that were not settled before at the front, and returns how many they are.
HWY_INLINE size_t mark_settled(Spread& spread, std::span<Reached> cells) {
  size_t fresh = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    const int64_t soon = cells[HWY_MIN(i + ahead, cells.size() - 1)].bit;
    for (const int step : {4, 13, 22})
      __builtin_prefetch(spread.unsettled + ((soon + spread.offsets[step].bit) >> 3));
    const Reached at = cells[i];
    std::uint8_t& bits = spread.unsettled[at.bit >> 3];
    cells[fresh] = at;
    fresh += bits >> (at.bit & 7) & 1;
    bits &= ~(1U << (at.bit & 7));
  }
  return fresh;
}

// Memory is what it waits for, so it finds each cell's steps a little ahead, and fetches only
// those.
int64_t settle(Spread& spread, int64_t bucket, std::span<Reached> cells) {
  cells = cells.first(mark_settled(spread, cells));
  const double* const lengths = spread.lengths.data();
  const int64_t margin = spread.offsets.back().cell + 3;
  const auto is_inner = [&](int64_t cell) {
    return cell >= margin && cell < std::ssize(spread.lengths) - margin;
  };
  const bool has_diagonals = std::popcount(spread.moves) > 6;
  std::array<uint32_t, ahead> found{};
  int64_t added = 0;
  for (size_t i = 0; i < cells.size() + ahead; ++i) {
    uint32_t& steps = found[i % ahead];
    if (steps != 0) {
      const Reached from = cells[i - ahead];
      const double length = spread.coded(lengths[from.cell]);
      if (has_diagonals && is_inner(from.cell))
        steps = improving(spread, lengths + from.cell, steps, length);
      added += offer(spread, bucket, from, steps, length);
    }
    if (i >= cells.size()) continue;
    const auto [cell, bit] = cells[i];
    steps = around(spread, spread.unsettled, bit) & spread.moves;
    if (has_diagonals && !spread.cuts_corners) steps &= steps_from(spread, bit);
    if (!is_inner(cell)) continue;
    __builtin_prefetch(lengths + cell);
    for (int step = 0; step < step_count; step += 3) {
      const double* const row = row_of(spread, lengths + cell, steps, step);
      __builtin_prefetch(row);
      __builtin_prefetch(row + 3);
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

std::int64_t settle(Spread& spread, std::int64_t bucket, std::span<Reached> cells) {
  return BITGRID_DISPATCH(settle)(spread, bucket, cells);
}

std::uint32_t Spread::steps_from(std::int64_t bit) const {
  return BITGRID_DISPATCH(steps_from_cell)(*this, bit);
}

}  // namespace bitgrid::simd
#endif
