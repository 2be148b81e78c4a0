// Labels a band of values. Vectors compare each row with itself and with an earlier row, and all
// that follows works on the bit planes that those comparisons give.
//   row above   7 7 3 3 3 5
//   this row    7 7 7 5 5 3
//   its ends    0 0 1 0 1 1    the last cell of each run
//   equal       1 1 0 0 0 0    to the cell above
//   straight    0 1 0 0 0 0    equal, and either run ends: one link for each pair of runs
//   rising      0 0 0 0 1 0    equal to the cell above the next, and both rows change there
//   falling     0 0 0 0 1 0    the cell above equals the next, and both rows change there
// Any other corner that two equal cells share lies beside a straight link, and adds nothing.
// A run's number is the number of ends before any of its cells.
#include <bit>

#include "bitgrid/detail/value_types.hpp"
#include "simd/dispatch.hpp"
#include "simd/runs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/links.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/masks.hpp"
#include "simd/run_lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
using std::uint8_t;

template <class T>
HWY_INLINE void compare_word(const uint8_t* a, const uint8_t* b, uint64_t* HWY_RESTRICT out) {
  const hn::CappedTag<T, 64> d;
  store_word(d, out, [&](size_t i) HWY_ATTR {
    return hn::Eq(load_unaligned(d, a + i * sizeof(T)), load_unaligned(d, b + i * sizeof(T)));
  });
}

// Sets bit i where a[i] equals b[i], and clears the rest of the word that holds bit `count`.
template <class T>
void compare(const uint8_t* a, const uint8_t* b, size_t count, uint64_t* HWY_RESTRICT out) {
  constexpr size_t step = 64 * sizeof(T);
  const size_t whole = count / 64;
  const size_t rest = count % 64;
  for (size_t w = 0; w < whole; ++w) compare_word<T>(a + w * step, b + w * step, out + w);
  out[whole] = 0;
  if (rest != 0 && whole > 0) {
    compare_word<T>(a + (count - 64) * sizeof(T), b + (count - 64) * sizeof(T), out + whole);
    out[whole] >>= 64 - rest;
    return;
  }
  for (size_t i = 0; i < rest; ++i) {
    const bool equal = std::memcmp(a + i * sizeof(T), b + i * sizeof(T), sizeof(T)) == 0;
    out[0] |= static_cast<uint64_t>(equal) << i;
  }
}

struct ValueRow {
  const uint8_t* values;
  const uint64_t* cells;
  uint64_t* starts;
  uint64_t* ends;
  uint32_t* ranks;  // The runs of the band that end before each word.

  [[nodiscard]] HWY_INLINE uint32_t run_at(size_t col) const {
    return ranks[col / 64 + 1] - std::popcount(ends[col / 64] >> (col % 64));
  }
};

class RowLinker {
 public:
  RowLinker(const ArrayView& values, BandRuns& runs)
      : cols_(values.cols),
        words_((cols_ + 63) / 64),
        size_(size_of(values.type)),
        compare_(size_ == 1   ? compare<uint8_t>
                 : size_ == 2 ? compare<std::uint16_t>
                 : size_ == 4 ? compare<uint32_t>
                              : compare<uint64_t>),
        plane_(runs.edge_words.reserve(3 * (words_ + 1)) + 2 * (words_ + 1)),
        runs_(runs) {}

  // Fills in the row's planes, and appends its runs to the band's `begin`. Returns their end.
  uint32_t find_runs(const ValueRow& row, uint32_t begin) {
    uint64_t* HWY_RESTRICT goes_on = plane_;
    compare_(row.values, row.values + size_, cols_ - 1, goes_on);
    const size_t last = words_ - 1;
    for (size_t w = 0; w < last; ++w)
      goes_on[w] &= row.cells[w] & (row.cells[w] >> 1 | row.cells[w + 1] << 63);
    goes_on[last] &= row.cells[last] & row.cells[last] >> 1;
    row.starts[0] = row.cells[0] & ~(goes_on[0] << 1);
    for (size_t w = 1; w <= last; ++w)
      row.starts[w] = row.cells[w] & ~(goes_on[w] << 1 | goes_on[w - 1] >> 63);
    uint32_t end = begin;
    for (size_t w = 0; w <= last; ++w) {
      row.ends[w] = row.cells[w] & ~goes_on[w];
      row.ranks[w] = end;
      end += std::popcount(row.ends[w]);
    }
    row.ranks[words_] = end;

    const size_t count = end - begin;
    uint32_t* HWY_RESTRICT firsts = runs_.lists.reserve(2 * (count + 8));
    uint32_t* HWY_RESTRICT lasts = firsts + count + 8;
    list(row.starts, firsts);
    list(row.ends, lasts);
    uint32_t* HWY_RESTRICT edges =
        runs_.edges.reserve(size_t{2} * end + 8, size_t{2} * begin) + size_t{2} * begin;
    for (size_t i = 0; i < count; ++i) {
      edges[2 * i] = firsts[i];
      edges[2 * i + 1] = lasts[i] + 1;
    }
    return end;
  }

  // Hangs each run under one that it overlaps, and joins all that it overlaps. The runs of `row`
  // must still be roots, so this comes before any other links.
  void link_straight(const ValueRow& row, const ValueRow& earlier, uint32_t* parent) {
    compare_(row.values, earlier.values, cols_, plane_);
    for (size_t w = 0; w < words_; ++w)
      plane_[w] &= row.cells[w] & earlier.cells[w] & (row.ends[w] | earlier.ends[w]);
    const size_t room = most_links(row, earlier);
    uint32_t* HWY_RESTRICT links = runs_.lists.reserve(2 * room);
    uint32_t* HWY_RESTRICT bridges = links + room;
    const size_t count = list(plane_, links);
    size_t bridged = 0;
    for (uint32_t i = 0, before = ~0U; i < count; ++i) {
      const uint32_t run = row.run_at(links[i]);
      links[i] = parent[run] = parent[earlier.run_at(links[i])];
      bridges[bridged] = i;
      bridged += run == before ? 1 : 0;
      before = run;
    }
    for (size_t i = 0; i < bridged; ++i) join(parent, links[bridges[i] - 1], links[bridges[i]]);
  }

  // Joins the runs that end in `left` to equal ones that start one column later in `right`.
  void link_corners(const ValueRow& left, const ValueRow& right, uint32_t* parent) {
    compare_(left.values, right.values + size_, cols_ - 1, plane_);
    const size_t last = words_ - 1;
    for (size_t w = 0; w < last; ++w)
      plane_[w] &= left.ends[w] & (right.starts[w] >> 1 | right.starts[w + 1] << 63);
    plane_[last] &= left.ends[last] & right.starts[last] >> 1;
    uint32_t* links = runs_.lists.reserve(most_links(left, right));
    for (size_t i = 0, count = list(plane_, links); i < count; ++i)
      join(parent, left.run_at(links[i]), right.run_at(links[i] + 1));
  }

 private:
  [[nodiscard]] size_t most_links(const ValueRow& a, const ValueRow& b) const {
    return size_t{a.ranks[words_] - a.ranks[0]} + (b.ranks[words_] - b.ranks[0]) + 8;
  }

  HWY_INLINE size_t list(const uint64_t* HWY_RESTRICT plane, uint32_t* HWY_RESTRICT out) const {
    size_t count = 0;
    for (size_t w = 0, words = words_; w < words; ++w) {
      list_bits(plane[w], w * 64, out + count);
      count += std::popcount(plane[w]);
    }
    return count;
  }

  static HWY_INLINE void join(uint32_t* parent, uint32_t a, uint32_t b) {
    a = root_of(parent, a);
    b = root_of(parent, b);
    const uint32_t younger = HWY_MAX(a, b);
    parent[younger] = a ^ b ^ younger;
  }

  size_t cols_, words_, size_;
  void (*compare_)(const uint8_t*, const uint8_t*, size_t, uint64_t*);
  uint64_t* plane_;
  BandRuns& runs_;
};

void label_values(const ArrayView& values, const uint64_t* cells,
                  std::optional<Connectivity> connectivity, BandRuns& runs) {
  const size_t rows = values.rows;
  const size_t words = (values.cols + 63) / 64;
  runs.of_values = true;
  runs.row_begin.assign(rows + 1, 0);
  runs.pieces = 0;
  if (words == 0) return;
  RowLinker linker(values, runs);
  uint64_t* starts = runs.starts.reserve(rows * words);
  uint32_t* ranks = runs.ranks.reserve(2 * (words + 1));
  ValueRow above{};
  uint32_t begin = 0;
  for (size_t r = 0; r < rows; ++r) {
    const size_t turn = r % 2 * (words + 1);
    const ValueRow row{
        static_cast<const uint8_t*>(values.data) + static_cast<std::int64_t>(r) * values.row_stride,
        cells + r * words, starts + r * words, runs.edge_words.data() + turn, ranks + turn};
    const uint32_t end = linker.find_runs(row, begin);
    if (connectivity) {
      uint32_t* parent = runs.piece.reserve(end + 1, begin);
      for (uint32_t run = begin; run < end; ++run) parent[run] = run;
      if (r > 0) linker.link_straight(row, above, parent);
      if (r > 0 && connectivity == Connectivity::eight) {
        linker.link_corners(row, above, parent);
        linker.link_corners(above, row, parent);
      }
    }
    runs.row_begin[r + 1] = begin = end;
    above = row;
  }
  if (connectivity) runs.pieces = number_pieces(runs.piece.data(), begin);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(label_values);

void label_values(const ArrayView& values, const std::uint64_t* cells,
                  std::optional<Connectivity> connectivity, BandRuns& runs) {
  BITGRID_DISPATCH(label_values)(values, cells, connectivity, runs);
}

}  // namespace bitgrid::simd
#endif
