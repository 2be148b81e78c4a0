// Each lane holds one tile. Joining neighbours leaves a word half empty, and since only counts are
// wanted, the gaps are filled from another part of the tile, not closed:
//   upper half  a . b . c . d .
//   lower half  e . f . g . h .
//   together    a e b f c g d h      neighbours are now two bits apart
#include "simd/tiles.hpp"

#include "simd/dispatch.hpp"
#include "simd/upcoming.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/tiles.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using std::size_t;
using std::uint64_t;

template <class D>
class Tiles {
 public:
  using V = hn::Vec<D>;

  HWY_INLINE explicit Tiles(Upcoming ahead) : ahead_(ahead) {
    for (size_t level = 0; level < 7; ++level) all_[level] = any_[level] = hn::Zero(D());
  }

  HWY_INLINE void add(const uint64_t* cells, size_t stride, uint64_t* any_out, uint64_t* all_out) {
    // Three levels bring 8 × 8 blocks to one word, with the block in row r and column c at bit
    // 8c + r, but for r's bits being reversed.
    Blocks blocks = level<3>(cells, stride, 0);
    blocks = counted<4>(within<8, 4>(blocks, 0x000F000F000F000F));
    blocks = counted<5>(within<16, 2>(blocks, 0x0000000300000003));
    blocks = counted<6>(within<32, 1>(blocks, 1));
    hn::StoreU(blocks.any, D(), any_out);
    hn::StoreU(blocks.all, D(), all_out);
  }

  HWY_INLINE void add_to(TileCounts& counts) const {
    for (size_t level = 0; level < 7; ++level) {
      counts.all[level] += hn::GetLane(hn::SumOfLanes(D(), all_[level]));
      counts.any[level] += hn::GetLane(hn::SumOfLanes(D(), level == 0 ? all_[0] : any_[level]));
    }
  }

 private:
  struct Blocks {
    V all, any;
  };

  template <int Level>
  HWY_INLINE Blocks counted(Blocks blocks) {
    all_[Level] = hn::Add(all_[Level], hn::PopulationCount(blocks.all));
    if (Level > 0) any_[Level] = hn::Add(any_[Level], hn::PopulationCount(blocks.any));
    return blocks;
  }

  static HWY_INLINE Blocks joined(Blocks a, Blocks b) {
    return {hn::And(a.all, b.all), hn::Or(a.any, b.any)};
  }

  template <int Apart>
  static HWY_INLINE Blocks across(Blocks a, uint64_t keep) {
    a = joined(a, {hn::ShiftRight<Apart>(a.all), hn::ShiftRight<Apart>(a.any)});
    return {hn::And(a.all, hn::Set(D(), keep)), hn::And(a.any, hn::Set(D(), keep))};
  }

  template <int ColsApart, int RowsApart>
  static HWY_INLINE Blocks within(Blocks a, uint64_t keep) {
    return across<RowsApart>(across<ColsApart>(a, ~uint64_t{0}), keep);
  }

  // Word `index` of the 64, 16, 4 or 1 that a level has.
  template <int Level>
  HWY_INLINE Blocks level(const uint64_t* cells, size_t stride, size_t index) {
    if constexpr (Level == 0) {
      const V row = hn::LoadU(D(), cells + index * stride);
      return counted<0>({row, row});
    } else {
      constexpr int apart = 1 << (Level - 1);
      // The low half of each block: 0101..., 00110011... or 00001111...
      constexpr uint64_t keep = ~uint64_t{0} / ((1 << apart) + 1);
      if (Level == 1) ahead_.fetch_share();
      const size_t first = 2 * index;
      const size_t second = first + (128 >> 2 * Level);
      const Blocks upper = across<apart>(joined(level<Level - 1>(cells, stride, first),
                                                level<Level - 1>(cells, stride, first + 1)),
                                         keep);
      const Blocks lower = across<apart>(joined(level<Level - 1>(cells, stride, second),
                                                level<Level - 1>(cells, stride, second + 1)),
                                         keep);
      return counted<Level>({hn::Or(upper.all, hn::ShiftLeft<apart>(lower.all)),
                             hn::Or(upper.any, hn::ShiftLeft<apart>(lower.any))});
    }
  }

  V all_[7], any_[7];
  Upcoming ahead_;
};

template <class D>
HWY_INLINE size_t count_from(size_t tile, const uint64_t* cells, size_t stride, size_t tiles,
                             TileCounts& counts, uint64_t* has_selected, uint64_t* has_unselected,
                             std::span<const char> upcoming) {
  constexpr size_t lanes = hn::MaxLanes(D());
  // It fetches 16 shares for each vector of tiles, and so half: its work can hide no more.
  Tiles<D> sums(Upcoming(upcoming, 32 * (tiles / lanes)));
  for (; tile + lanes <= tiles; tile += lanes) {
    uint64_t any[lanes];
    uint64_t all[lanes];
    sums.add(cells + tile, stride, any, all);
    for (size_t i = 0; i < lanes; ++i) {
      has_selected[tile / 64] |= any[i] << (tile % 64 + i);
      has_unselected[tile / 64] |= (all[i] ^ 1) << (tile % 64 + i);
    }
  }
  sums.add_to(counts);
  return tile;
}

void count_tiles(const uint64_t* cells, size_t stride, size_t tiles, TileCounts& counts,
                 uint64_t* has_selected, uint64_t* has_unselected, std::span<const char> upcoming) {
  const size_t done = count_from<hn::ScalableTag<uint64_t>>(0, cells, stride, tiles, counts,
                                                            has_selected, has_unselected, upcoming);
  count_from<hn::CappedTag<uint64_t, 1>>(done, cells, stride, tiles, counts, has_selected,
                                         has_unselected, upcoming);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(count_tiles);

void count_tiles(const std::uint64_t* cells, std::size_t stride, std::size_t tiles,
                 TileCounts& counts, std::uint64_t* has_selected, std::uint64_t* has_unselected,
                 std::span<const char> upcoming) {
  BITGRID_DISPATCH(count_tiles)
  (cells, stride, tiles, counts, has_selected, has_unselected, upcoming);
}

}  // namespace bitgrid::simd
#endif
