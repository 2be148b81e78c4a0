// Noise defeats the branch predictor, so each step here is a flat loop whose branches are either
// rare or regular: list the words that hold edges, turn edges into columns, link each run to the
// row above by rank, and only then merge the few runs that join two pieces.
#include "simd/runs.hpp"

#include <bit>
#include <cstring>

#include "simd/dispatch.hpp"
#include "simd/upcoming.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/runs.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/masks.hpp"
#include "simd/run_lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// The edges of one row, with the number of edges before each word, counted over the band.
struct RankedRow {
  uint64_t* edges;
  uint32_t* ranks;

  // The edges before a column, or up to and with it.
  template <bool With>
  [[nodiscard]] HWY_INLINE uint32_t count(size_t col) const {
    const uint64_t word = edges[col / 64];
    return With ? ranks[col / 64] + std::popcount(word << (~col % 64))
                : ranks[col / 64 + 1] - std::popcount(word >> (col % 64));
  }
};

// A set bit marks each cell where a run starts, or has just ended (first cell on the left).
//   cells  0 1 1 1 0 0 1 0
//   edges  0 1 0 0 1 0 1 1
HWY_INLINE void find_edges(const uint64_t* HWY_RESTRICT cells, size_t words,
                           uint64_t* HWY_RESTRICT edges) {
  edges[words] = 0;
  if (words == 0) return;
  edges[0] = cells[0] ^ cells[0] << 1;
  for (size_t w = 1; w < words; ++w) edges[w] = cells[w] ^ (cells[w] << 1 | cells[w - 1] >> 63);
  edges[words] = cells[words - 1] >> 63;
}

// Ranks the words, eight at a time, and lists those that have edges. Returns the end of that list.
HWY_INLINE uint32_t* rank_words(RankedRow row, size_t words, uint32_t rank,
                                uint32_t* HWY_RESTRICT busy) {
  for (size_t w = 0; w < words; w += 8) {
    busy = list_byte(busy_among(row.edges + w), w, busy);
    for (size_t i = w; i < w + 8; ++i) {
      row.ranks[i] = rank;
      rank += std::popcount(row.edges[i]);
    }
  }
  row.ranks[words] = rank;
  return busy;
}

// For each run of a row, the runs [first, last) that it touches above.
struct Contacts {
  uint32_t* HWY_RESTRICT first;
  uint32_t* HWY_RESTRICT last;
};

// Hangs each run under the first run that it touches above. Those need no search: every run has
// two edges, so half the number of edges up to a column is the number of runs that end by there.
//   column        0 1 2 3 4 5 6 7 8 9
//   row above     a a . b b . c c . .
//   its edges     1 0 1 1 0 1 1 0 1 0
//   this run      . . x x x x . . . .    it starts at 2 and stops at 6
//
//   connectivity  edges by the start     edges by the stop       it touches runs [first, last)
//   4             2, with column 2's     4, without column 6's   [2 / 2, (4 + 1) / 2): b
//   8             1, without             5, with                 [1 / 2, (5 + 1) / 2): a, b and c
template <bool Corners>
HWY_INLINE void link_row(RankedRow above, const uint32_t* HWY_RESTRICT edges, size_t begin,
                         size_t end, uint32_t* HWY_RESTRICT parent, Contacts contacts) {
  for (size_t run = begin; run < end; ++run) {
    const uint32_t first = above.count<!Corners>(edges[2 * run]) / 2;
    const uint32_t last = (above.count<Corners>(edges[2 * run + 1]) + 1) / 2;
    parent[run] = choose(static_cast<std::int32_t>(first - last) >> 31, parent[first], run);
    contacts.first[run - begin] = first;
    contacts.last[run - begin] = last;
  }
}

// Lists the runs that touch several above, and returns the end of that list.
HWY_INLINE uint32_t* list_bridges(Contacts contacts, size_t count, uint32_t* HWY_RESTRICT bridges) {
  const hn::CappedTag<std::int32_t, 8> d;
  std::fill_n(contacts.first + count, 8, 0);
  std::fill_n(contacts.last + count, 8, 0);
  const auto load = [](const uint32_t* from) {
    return reinterpret_cast<const std::int32_t*>(from);
  };
  for (size_t run = 0; run < count; run += 8) {
    uint64_t several = 0;
    for (size_t i = 0; i < 8; i += hn::Lanes(d)) {
      const auto touched = hn::Sub(hn::LoadU(d, load(contacts.last + run + i)),
                                   hn::LoadU(d, load(contacts.first + run + i)));
      several |= bits_of(d, hn::Gt(touched, hn::Set(d, 1))) << i;
    }
    bridges = list_byte(several, run, bridges);
  }
  return bridges;
}

HWY_INLINE void merge_bridged(Contacts contacts, size_t count, uint32_t* bridges,
                              uint32_t* parent) {
  for (const uint32_t* end = list_bridges(contacts, count, bridges); bridges != end; ++bridges) {
    uint32_t run = contacts.first[*bridges];
    const uint32_t last = contacts.last[*bridges] - 1;
    uint32_t root = root_of(parent, run);
    do {
      const uint32_t other = root_of(parent, ++run);
      const uint32_t younger = HWY_MAX(root, other);
      root ^= other ^ younger;
      parent[younger] = root;
    } while (run != last);
  }
}

void label_band(const uint64_t* cells, size_t rows, size_t words, Connectivity connectivity,
                BandRuns& runs, std::span<const char> upcoming) {
  const size_t ranked = words / 8 * 8 + 8;
  const size_t stride = ranked + 8;
  uint64_t* edge_words = runs.edge_words.reserve(2 * stride);
  uint32_t* ranks = runs.ranks.reserve(2 * stride);
  std::fill_n(edge_words, 2 * stride, 0);
  RankedRow row{edge_words, ranks};
  RankedRow above{edge_words + stride, ranks + stride};
  runs.of_values = false;
  runs.row_begin.assign(rows + 1, 0);
  Upcoming ahead(upcoming, 4 * rows);
  uint32_t begin = 0;
  for (size_t r = 0; r < rows; ++r, cells += words) {
    ahead.fetch_share();
    find_edges(cells, words, row.edges);
    uint32_t* busy = runs.lists.reserve(stride);
    const uint32_t* busy_end = rank_words(row, ranked, 2 * begin, busy);
    const uint32_t end = row.ranks[ranked] / 2;
    uint32_t* edges = runs.edges.reserve(size_t{2} * end + 8, size_t{2} * begin);
    uint32_t* parent = runs.piece.reserve(end + 1, begin);
    ahead.fetch_share();
    for (; busy != busy_end; ++busy)
      list_bits(row.edges[*busy], *busy * 64, edges + row.ranks[*busy]);
    ahead.fetch_share();
    parent[begin] = begin;  // A run that touches nothing may read it.
    if (r == 0) {
      for (uint32_t run = 0; run < end; ++run) parent[run] = run;
    } else {
      const size_t room = size_t{end} - begin + 8;
      uint32_t* lists = runs.lists.reserve(3 * room);
      const Contacts contacts{lists, lists + room};
      connectivity == Connectivity::eight
          ? link_row<true>(above, edges, begin, end, parent, contacts)
          : link_row<false>(above, edges, begin, end, parent, contacts);
      ahead.fetch_share();
      merge_bridged(contacts, end - begin, lists + 2 * room, parent);
    }
    runs.row_begin[r + 1] = begin = end;
    std::swap(row, above);
  }
  runs.pieces = number_pieces(runs.piece.data(), begin, runs.piece.data());
}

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

void sum_pieces(const BandRuns& runs, PieceSums* HWY_RESTRICT sums) {
  if (runs.pieces == 0) return;
  std::memset(sums, 0, runs.pieces * sizeof(PieceSums));
  const uint32_t* HWY_RESTRICT edges = runs.edges.data();
  const uint32_t* HWY_RESTRICT piece = runs.piece.data();
  for (uint32_t r = 0; r < runs.rows(); ++r) {
    const size_t end = runs.row_begin[r + 1];
    for (size_t run = runs.row_begin[r]; run < end; ++run) {
      const uint64_t start = edges[2 * run];
      const uint64_t stop = edges[2 * run + 1];
      PieceSums& sum = sums[piece[run]];
      widen(sum, edges + 2 * run, r);
      // The area and the sum of rows are added as one number.
      uint64_t both = 0;
      std::memcpy(&both, &sum.area, sizeof both);
      both += (stop - start) * (uint64_t{r} << 32 | 1);
      std::memcpy(&sum.area, &both, sizeof both);
      sum.twice_col_sum += (start + stop - 1) * (stop - start);
    }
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

HWY_EXPORT(label_band);
HWY_EXPORT(sum_pieces);
HWY_EXPORT(sum_planes);

void label_band(const std::uint64_t* cells, std::size_t rows, std::size_t words_per_row,
                Connectivity connectivity, BandRuns& runs, std::span<const char> upcoming) {
  BITGRID_DISPATCH(label_band)(cells, rows, words_per_row, connectivity, runs, upcoming);
}

void sum_pieces(const BandRuns& runs, PieceSums* sums) { BITGRID_DISPATCH(sum_pieces)(runs, sums); }

void sum_planes(const BandRuns& runs, std::size_t plane_rows, VolumeSums* sums) {
  BITGRID_DISPATCH(sum_planes)(runs, plane_rows, sums);
}

}  // namespace bitgrid::simd
#endif
