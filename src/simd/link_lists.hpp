// From a bit plane of links to pairs of runs, and from those to a forest.
// Included once for each target, after highway.h; hence Highway's toggling guard.
#if defined(BITGRID_SIMD_LINK_LISTS) == defined(HWY_TARGET_TOGGLE)
#ifdef BITGRID_SIMD_LINK_LISTS
#undef BITGRID_SIMD_LINK_LISTS
#else
#define BITGRID_SIMD_LINK_LISTS
#endif

#include <bit>
#include <span>

#include "simd/run_lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// Word w of a row, with each cell's neighbour in its place (first cell on the left):
//   bits            0 1 1 0 0 1 | 1 ...
//   next_cells      1 1 0 0 1 1
//   previous_cells  . 0 1 1 0 0
// They read the word after it, or the one before.
HWY_INLINE uint64_t next_cells(const uint64_t* bits, size_t w) {
  return bits[w] >> 1 | bits[w + 1] << 63;
}
HWY_INLINE uint64_t previous_cells(const uint64_t* bits, size_t w) {
  return bits[w] << 1 | (bits - 1)[w] >> 63;
}

// In the last word of a row: the cells that have one after them.
constexpr uint64_t all_but_last_cell(size_t cols) { return ~uint64_t{0} >> 1 >> (-cols % 64); }

struct Ranks {
  uint64_t* ends;
  uint32_t* ranks;  // The runs of the band that end before each word.

  // Fills in the ranks, from that of the first run. Returns the one after the last.
  [[nodiscard]] HWY_INLINE uint32_t count_from(uint32_t rank, size_t words) const {
    const uint64_t* HWY_RESTRICT from = ends;
    uint32_t* HWY_RESTRICT to = ranks;
    for (size_t w = 0; w < words; ++w) {
      to[w] = rank;
      rank += std::popcount(from[w]);
    }
    return to[words] = rank;
  }

  [[nodiscard]] HWY_INLINE uint32_t run_at(size_t col) const {
    return ranks[col / 64 + 1] - std::popcount(ends[col / 64] >> (col % 64));
  }
};

// Lists the words that have a bit set. Those after the last, up to a multiple of eight, have none.
HWY_INLINE std::span<const uint32_t> list_nonzero(const uint64_t* bits, size_t words,
                                                  uint32_t* out) {
  uint32_t* end = out;
  const auto load = [bits](size_t w) HWY_ATTR { return hn::LoadU(Words(), bits + w); };
  for (size_t w = 0; w < words; w += 8) end = list_byte(nonzero_among(w, w + 8, load), w, end);
  return {out, end};
}

// Calls put(i, a, b) for the i-th set bit, with the runs of each row that end before it, or `With`
// it. It goes on to a multiple of Few in each word, so that the loop's end can be foreseen.
template <size_t Few, bool AWith, bool BWith, class Put, class EachWord>
HWY_INLINE size_t rank_links(const uint64_t* bits, std::span<const uint32_t> nonzero, Ranks a,
                             Ranks b, const Put& put, const EachWord& each_word) {
  size_t count = 0;
  for (const size_t w : nonzero) {
    each_word();
    const uint64_t a_ends = a.ends[w];
    const uint64_t b_ends = b.ends[w];
    const uint32_t a_rank = a.ranks[w];
    const uint32_t b_rank = b.ranks[w];
    uint64_t left = bits[w];
    size_t i = count;
    count += std::popcount(left);
    do {
      for (size_t k = 0; k < Few; ++k, ++i, left &= left - 1) {
        const uint64_t with = left ^ (left - 1);
        const uint64_t before = ~left & (left - 1);
        put(i, a_rank + std::popcount(a_ends & (AWith ? with : before)),
            b_rank + std::popcount(b_ends & (BWith ? with : before)));
      }
    } while (left != 0);
  }
  return count;
}

// Lists the places where a number equals the one before. It overwrites one before them and eight
// after.
HWY_INLINE std::span<const uint32_t> list_repeats(uint32_t* numbers, size_t count, uint32_t* out) {
  const hn::CappedTag<uint32_t, 8> d;
  numbers[-1] = UINT32_MAX;
  for (size_t i = 0; i < 8; ++i) numbers[count + i] = UINT32_MAX - 1 - i;
  uint32_t* end = out;
  for (size_t first = 0; first < count; first += 8) {
    uint64_t same = 0;
    for (size_t i = 0; i < 8; i += hn::Lanes(d)) {
      const uint32_t* at = numbers + first + i;
      same |= bits_of(d, hn::Eq(hn::LoadU(d, at), hn::LoadU(d, at - 1))) << i;
    }
    end = list_byte(same, first, end);
  }
  return {out, end};
}

// Sets parent[child[i]] = to[i]. Some CPUs let no load pass a store whose address is not known yet,
// so it loads four at a time.
HWY_INLINE void set_parents(const uint32_t* child, const uint32_t* to, size_t count,
                            uint32_t* parent) {
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const std::array children{child[i], child[i + 1], child[i + 2], child[i + 3]};
    const std::array parents{to[i], to[i + 1], to[i + 2], to[i + 3]};
    for (size_t k = 0; k < 4; ++k) parent[children[k]] = parents[k];
  }
  for (; i < count; ++i) parent[child[i]] = to[i];
}

// Lists the places where two lists differ. It overwrites eight after each.
HWY_INLINE std::span<const uint32_t> list_unequal(uint32_t* a, uint32_t* b, size_t count,
                                                  uint32_t* out) {
  const hn::CappedTag<uint32_t, 8> d;
  std::fill_n(a + count, 8, 0);
  std::fill_n(b + count, 8, 0);
  uint32_t* end = out;
  for (size_t first = 0; first < count; first += 8) {
    uint64_t same = 0;
    for (size_t i = 0; i < 8; i += hn::Lanes(d))
      same |= bits_of(d, hn::Eq(hn::LoadU(d, a + first + i), hn::LoadU(d, b + first + i))) << i;
    end = list_byte(~same, first, end);
  }
  return {out, end};
}

// Joins a[i] and b[i]. Most are joined already, which is found out before anything is stored.
HWY_INLINE void join_all(uint32_t* HWY_RESTRICT a, uint32_t* HWY_RESTRICT b, size_t count,
                         uint32_t* HWY_RESTRICT spare, uint32_t* parent) {
  for (size_t i = 0; i < count; ++i) {
    a[i] = parent[parent[a[i]]];
    b[i] = parent[parent[b[i]]];
  }
  for (const uint32_t i : list_unequal(a, b, count, spare)) join(parent, a[i], b[i]);
}

// Attaches each run of `later`, which is in order and all roots, to the earlier run of the same
// index, and joins all that one run has. It overwrites `earlier` and `spare`.
HWY_INLINE void attach(uint32_t* HWY_RESTRICT later, uint32_t* HWY_RESTRICT earlier, size_t count,
                       uint32_t* HWY_RESTRICT spare, uint32_t* parent) {
  // Apart, these loops are faster than one, whose loads would wait for its stores' addresses.
  for (size_t i = 0; i < count; ++i) earlier[i] = parent[earlier[i]];
  set_parents(later, earlier, count, parent);
  for (const uint32_t i : list_repeats(later, count, spare))
    join(parent, earlier[i - 1], earlier[i]);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
