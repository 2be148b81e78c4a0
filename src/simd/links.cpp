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
#include <array>
#include <bit>
#include <numeric>

#include "bitgrid/detail/value_types.hpp"
#include "simd/dispatch.hpp"
#include "simd/runs.hpp"
#include "simd/upcoming.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/links.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/value_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

class RowLinker {
 public:
  RowLinker(const ArrayView& values, BandRuns& runs)
      : cols_(values.cols), words_((cols_ + 63) / 64), stride_(padded(words_)), runs_(runs) {
    with_type(values.type, [&]<class T>(T) {
      wide_values_ = sizeof(T) > 1;
      compare_row_ = Compare<hwy::MakeUnsigned<T>>::row;
      compare_corners_ = Compare<hwy::MakeUnsigned<T>>::corners;
    });
    uint64_t* planes = runs.edge_words.reserve(plane_count * stride_);
    std::fill_n(planes, plane_count * stride_, 0);
    runs.ranks.reserve(3 * stride_);
  }

  // Reads a row, and fills in its planes. Its runs are numbered from `begin`; returns their end.
  uint32_t read_row(ValueRow& row, size_t parity, const uint64_t* given, bool skips_zeros,
                    uint64_t* HWY_RESTRICT cells, const ValueRow* earlier, uint32_t begin) {
    const size_t words = words_;
    uint64_t* HWY_RESTRICT zero = plane(spare);
    uint64_t* HWY_RESTRICT goes_on = plane(as_next);
    if (row.values == nullptr) {
      std::fill_n(goes_on, words, ~uint64_t{0});
      std::fill_n(plane(as_earlier), words, ~uint64_t{0});
    } else {
      compare_row_(row, earlier, cols_, zero, goes_on, plane(as_earlier));
    }
    const uint64_t zeros_too = skips_zeros ? 0 : ~uint64_t{0};
    for (size_t w = 0; w < words; ++w) cells[w] = ~zero[w] | zeros_too;
    for (size_t w = 0; given != nullptr && w < words; ++w) cells[w] &= given[w];
    cells[words - 1] &= ~uint64_t{0} >> (-cols_ % 64);
    cells[words] = 0;
    for (size_t w = 0; w < words; ++w) goes_on[w] &= cells[w] & next_cells(cells, w);

    uint64_t* HWY_RESTRICT starts = row.starts;
    uint64_t* HWY_RESTRICT ends = row.ends = plane(even_ends + parity);
    row.ranks = runs_.ranks.data() + parity * stride_;
    row.cells = cells;
    for (size_t w = 0; w < words; ++w) {
      starts[w] = cells[w] & ~previous_cells(goes_on, w);
      ends[w] = cells[w] & ~goes_on[w];
    }
    return row.count_from(begin, words);
  }

  // A run starts where the one before it stops, unless there is a gap.
  void list_edges(const ValueRow& row) {
    const size_t begin = row.ranks[0];
    const size_t count = row.ranks[words_] - begin;
    uint32_t* HWY_RESTRICT lasts = runs_.lists.reserve(count + list_margin + 1) + 1;
    uint32_t* HWY_RESTRICT edges = runs_.edges.reserve(2 * (begin + count) + 8, 2 * begin);
    lasts[-1] = 0;
    list(row.ends, lasts);
    for (size_t i = 0; i < count; ++i) {
      edges[2 * (begin + i)] = (lasts - 1)[i] + 1;
      edges[2 * (begin + i) + 1] = lasts[i] + 1;
    }
    uint64_t* HWY_RESTRICT after_gap = plane(spare);
    for (size_t w = 0, words = words_; w < words; ++w)
      after_gap[w] = row.starts[w] & ~previous_cells(row.ends, w);
    for (const uint32_t col : list(after_gap, lasts)) edges[size_t{2} * row.run_at(col)] = col;
  }

  // Attaches each run to one that it overlaps, and joins all that it overlaps. The runs of `row`
  // must still be roots.
  void link_straight(const ValueRow& row, const ValueRow& earlier, bool keep, uint32_t* parent) {
    uint64_t* HWY_RESTRICT equal = plane(as_earlier);
    uint64_t* HWY_RESTRICT straight = plane(spare);
    for (size_t w = 0, words = words_; w < words; ++w) {
      equal[w] &= row.cells[w] & earlier.cells[w];
      straight[w] = equal[w] & (row.ends[w] | earlier.ends[w]);
    }
    const size_t room = most_links(row, earlier);
    uint32_t* HWY_RESTRICT below = runs_.lists.reserve(3 * room + 1) + 1;
    uint32_t* HWY_RESTRICT above = below + room;
    const size_t count = list_links<4>(straight, nonzero_words(straight), row, earlier,
                                       [&](size_t i, uint32_t own, uint32_t other) {
                                         below[i] = own;
                                         above[i] = other;
                                       });
    if (keep) {
      Link* HWY_RESTRICT kept = runs_.link_space.reserve(links + count, links) + links;
      for (size_t i = 0; i < count; ++i) kept[i] = {above[i], below[i]};
      links += count;
    }
    attach(below, above, count, above + room, parent);
  }

  // After link_straight(). Few words have a place where both rows change and no side is shared, so
  // only those are compared.
  void list_corners(const ValueRow& row, const ValueRow& earlier) {
    const uint64_t* HWY_RESTRICT equal = plane(as_earlier);
    uint64_t* HWY_RESTRICT rising = plane(may_rise);
    uint64_t* HWY_RESTRICT falling = plane(may_fall);
    uint64_t* HWY_RESTRICT either = plane(spare);
    // No cell follows the last, though the word after a row of starts is the next row's first.
    const uint64_t inside = all_but_last_cell(cols_);
    for (size_t w = 0, words = words_; w < words; ++w) {
      const uint64_t apart = ~(equal[w] | next_cells(equal, w));
      rising[w] = row.ends[w] & next_cells(earlier.starts, w) & apart;
      falling[w] = earlier.ends[w] & next_cells(row.starts, w) & apart;
      either[w] = rising[w] | falling[w];
    }
    rising[words_ - 1] &= inside;
    falling[words_ - 1] &= inside;
    const std::span<const uint32_t> nonzero = nonzero_words(either);
    if (nonzero.empty()) return;
    if (row.values != nullptr) {
      uint64_t* HWY_RESTRICT rises = plane(spare);
      uint64_t* HWY_RESTRICT falls = plane(as_next);
      compare_corners_(row, earlier, nonzero, words_, rises, falls);
      for (const uint32_t w : nonzero) {
        rising[w] &= rises[w];
        falling[w] &= falls[w];
      }
    }
    Link* kept = runs_.corner_space.reserve(corners + most_links(row, earlier), corners);
    // With the ends at the corner itself counted, the rank is of the run that starts after it, or
    // one past the run that ends there.
    corners += list_links<2, true>(rising, nonzero, row, earlier,
                                   [out = kept + corners](size_t i, uint32_t own, uint32_t other) {
                                     out[i] = {other, own - 1};
                                   });
    corners += list_links<2, true>(falling, nonzero, row, earlier,
                                   [out = kept + corners](size_t i, uint32_t own, uint32_t other) {
                                     out[i] = {other - 1, own};
                                   });
  }

  // The row that is read next. Lists fetch its start, since they leave the memory idle.
  void expect(const uint8_t* values) { ahead_ = Ahead(values); }

  size_t links = 0, corners = 0;

 private:
  enum Plane : size_t {
    even_ends,
    odd_ends,
    as_next,
    as_earlier,
    may_rise,
    may_fall,
    spare,
    plane_count
  };

  // It has a word of zeros before its first, and eight after its last.
  [[nodiscard]] uint64_t* plane(size_t index) const {
    return runs_.edge_words.data() + index * stride_ + 1;
  }

  [[nodiscard]] size_t most_links(const ValueRow& a, const ValueRow& b) const {
    return size_t{a.ranks[words_] - a.ranks[0]} + (b.ranks[words_] - b.ranks[0]) + list_margin;
  }

  // Those that have a bit set; good until the next call.
  HWY_INLINE std::span<const uint32_t> nonzero_words(const uint64_t* bits) const {
    return list_nonzero(bits, words_, runs_.ranks.data() + 2 * stride_);
  }

  HWY_INLINE std::span<const uint32_t> list(const uint64_t* HWY_RESTRICT bits,
                                            uint32_t* HWY_RESTRICT out) {
    size_t count = 0;
    Ahead ahead = ahead_;
    for (const uint32_t w : nonzero_words(bits)) {
      fetch_some(ahead);
      list_bits(bits[w], w * 64, out + count);
      count += std::popcount(bits[w]);
    }
    ahead_ = ahead;
    return {out, count};
  }

  template <size_t Few, bool With = false, class Put>
  HWY_INLINE size_t list_links(const uint64_t* bits, std::span<const uint32_t> nonzero, Ranks a,
                               Ranks b, const Put& put) {
    Ahead ahead = ahead_;
    const size_t count = rank_links<Few, With, With>(bits, nonzero, a, b, put,
                                                     [&]() HWY_ATTR { fetch_some(ahead); });
    ahead_ = ahead;
    return count;
  }

  HWY_INLINE void fetch_some(Ahead& ahead) const {
    ahead.fetch_lines(1);
    if (wide_values_) ahead.fetch_lines(2);
  }

  size_t cols_, words_, stride_;
  decltype(&Compare<uint8_t>::row) compare_row_ = nullptr;
  decltype(&Compare<uint8_t>::corners) compare_corners_ = nullptr;
  bool wide_values_ = false;
  Ahead ahead_{nullptr};
  BandRuns& runs_;
};

void number_runs(const ValueRule& rule, BandRuns& runs) {
  uint32_t* parent = runs.piece.data();
  const bool corners = rule.connectivity == Connectivity::eight;
  if (rule.detail == Detail::links) {
    uint32_t* part = runs.part.reserve(runs.size() + 1);
    runs.parts = number_pieces(parent, runs.size(), part);
  }
  for (size_t i = 0; corners && i < runs.corner_links.size(); ++i)
    join(parent, runs.corner_links[i].above, runs.corner_links[i].below);
  if (rule.connectivity) runs.pieces = number_pieces(parent, runs.size(), parent);
}

void label_values(const ArrayView& values, const uint64_t* cells, const ValueRule& rule,
                  BandRuns& runs) {
  const size_t rows = values.cols == 0 ? 0 : values.rows;
  const size_t words = (values.cols + 63) / 64;
  const bool keeps_links = rule.detail == Detail::links;
  const bool links = rule.connectivity || keeps_links;
  runs.of_values = values.data != nullptr;
  runs.row_begin.assign(values.rows + 1, 0);
  runs.cells.reserve(rows * words + 1);
  runs.starts.reserve(rows * words + 1);
  RowLinker linker(values, runs);
  std::array<ValueRow, 2> last_two{};
  uint32_t begin = 0;
  for (size_t r = 0; r < rows; ++r) {
    ValueRow& row = last_two[r % 2];
    const ValueRow* above = r > 0 && links ? &last_two[(r - 1) % 2] : nullptr;
    row.values =
        static_cast<const uint8_t*>(values.data) + static_cast<std::int64_t>(r) * values.row_stride;
    row.starts = runs.starts.data() + r * words;
    row.starts[words] = 0;
    const uint32_t end =
        linker.read_row(row, r % 2, cells == nullptr ? nullptr : cells + r * words,
                        rule.skips_zeros, runs.cells.data() + r * words, above, begin);
    linker.expect(r + 1 < rows ? row.values + values.row_stride : row.values);
    if (rule.detail >= Detail::runs || r == 0 || r + 1 == rows) linker.list_edges(row);
    uint32_t* parent = runs.piece.reserve(end + 1, links ? begin : 0);
    if (links) std::iota(parent + begin, parent + end, begin);
    if (above != nullptr) {
      linker.link_straight(row, *above, keeps_links, parent);
      if (keeps_links || rule.connectivity == Connectivity::eight) linker.list_corners(row, *above);
    }
    runs.row_begin[r + 1] = begin = end;
  }
  runs.links = {runs.link_space.data(), keeps_links ? linker.links : 0};
  runs.corner_links = {runs.corner_space.data(), linker.corners};
  number_runs(rule, runs);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(label_values);

void label_values(const ArrayView& values, const std::uint64_t* cells, const ValueRule& rule,
                  BandRuns& runs) {
  BITGRID_DISPATCH(label_values)(values, cells, rule, runs);
}

}  // namespace bitgrid::simd
#endif
