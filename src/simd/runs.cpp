// Noise defeats the branch predictor, so each step here is a flat loop whose branches are either
// rare or regular: list the words that hold edges, turn edges into columns, link each run to the
// row above by rank, and only then merge the few runs that join two pieces.
#include "simd/runs.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/runs.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using std::size_t;
using std::uint32_t;
using std::uint64_t;

// For each byte, the places of its set bits.
alignas(64) constexpr auto set_bits = [] {
  std::array<std::array<uint32_t, 8>, 256> table{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    for (uint32_t bit = 0, found = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][found++] = bit;
    }
  }
  return table;
}();

// The edges of one row, with the number of edges before each word, counted over the band.
struct RankedRow {
  uint64_t* edges;
  uint32_t* ranks;

  [[nodiscard]] HWY_INLINE uint32_t edges_before(uint32_t col) const {
    return ranks[col / 64] + std::popcount(edges[col / 64] & ((uint64_t{1} << (col % 64)) - 1));
  }
};

// A set bit marks each cell where a run starts, or has just ended (first cell on the left).
//   cells  0 1 1 1 0 0 1 0
//   edges  0 1 0 0 1 0 1 1
// Lists the words that have any in `busy`, and returns how many there are.
HWY_INLINE size_t find_edges(const uint64_t* HWY_RESTRICT cells, size_t words, uint32_t rank,
                             RankedRow row, uint32_t* HWY_RESTRICT busy) {
  uint64_t carry = 0;
  size_t count = 0;
  for (size_t w = 0; w < words; ++w) {
    const uint64_t edges = cells[w] ^ (cells[w] << 1 | carry);
    carry = cells[w] >> 63;
    row.edges[w] = edges;
    row.ranks[w] = rank;
    rank += std::popcount(edges);
    busy[count] = w;
    count += edges != 0 ? 1 : 0;
  }
  row.edges[words] = carry;
  row.ranks[words] = rank;
  row.ranks[words + 1] = rank + carry;
  busy[count] = words;
  return count + carry;
}

// Writes `Count` places whether or not there are that many; later words overwrite the excess.
template <int Count>
HWY_INLINE void list_some(uint64_t& bits, uint32_t base, uint32_t* HWY_RESTRICT out) {
  for (int i = 0; i < Count; ++i) {
    out[i] = base + std::countr_zero(bits);
    bits &= bits - 1;
  }
}

HWY_INLINE void list_edges(uint64_t bits, uint32_t base, uint32_t* HWY_RESTRICT out) {
  if (std::popcount(bits) <= 6) return list_some<6>(bits, base, out);
  const hn::CappedTag<uint32_t, 8> d;
  auto offset = hn::Set(d, base);
  for (int i = 0; i < 8; ++i, bits >>= 8) {
    const uint32_t byte = bits & 255;
    for (size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
      hn::StoreU(hn::Add(offset, hn::Load(d, &set_bits[byte][lane])), d, out + lane);
    }
    out += std::popcount(byte);
    offset = hn::Add(offset, hn::Set(d, 8));
  }
}

// Hangs each run under the first run that it touches above. Those that touch several are listed in
// `bridges`, as the range that they touch. Returns the end of that list.
template <uint32_t Reach>
HWY_INLINE uint32_t* link_row(RankedRow above, const uint32_t* HWY_RESTRICT edges, uint32_t begin,
                              uint32_t end, uint32_t* HWY_RESTRICT parent,
                              uint32_t* HWY_RESTRICT bridges) {
  for (size_t run = begin; run < end; ++run) {
    const uint32_t first = above.edges_before(edges[2 * run] + 1 - Reach) / 2;
    const uint32_t last = (above.edges_before(edges[2 * run + 1] + Reach) + 1) / 2;
    parent[run] = run;
    const uint32_t touches = (first - last) >> 31;
    parent[run] = parent[run + static_cast<std::int32_t>((first - run) & -touches)];
    bridges[0] = first;
    bridges[1] = last;
    bridges += last - first > 1 ? 2 : 0;
  }
  return bridges;
}

// Every parent comes before its child, so a root is the first run of its piece.
HWY_INLINE uint32_t root_of(uint32_t* parent, uint32_t run) {
  uint32_t up = parent[parent[run]];
  while (HWY_UNLIKELY(parent[up] != up)) up = parent[up] = parent[parent[up]];
  return up;
}

HWY_INLINE void merge_bridged(const uint32_t* bridges, const uint32_t* end, uint32_t* parent) {
  for (; bridges != end; bridges += 2) {
    uint32_t run = bridges[0];
    const uint32_t last = bridges[1] - 1;
    uint32_t root = root_of(parent, run);
    do {
      const uint32_t other = root_of(parent, ++run);
      const uint32_t younger = HWY_MAX(root, other);
      root ^= other ^ younger;
      parent[younger] = root;
    } while (run != last);
  }
}

// Replaces each parent by its piece's number, and returns how many there are.
HWY_INLINE uint32_t number_pieces(uint32_t* parent, uint32_t runs) {
  uint32_t pieces = 0;
  for (uint32_t run = 0; run < runs; ++run) {
    const uint32_t up = parent[run];
    parent[run] = pieces;
    parent[run] = parent[up];
    pieces += up == run ? 1 : 0;
  }
  return pieces;
}

void label_band(const uint64_t* cells, size_t rows, size_t words, bool diagonal, BandRuns& runs) {
  const size_t stride = words + 2;
  uint64_t* edge_words = runs.edge_words.reserve(2 * stride);
  uint32_t* ranks = runs.ranks.reserve(2 * stride);
  RankedRow row{edge_words, ranks};
  RankedRow above{edge_words + stride, ranks + stride};
  runs.row_begin.assign(rows + 1, 0);
  uint32_t begin = 0;
  for (size_t r = 0; r < rows; ++r, cells += words) {
    uint32_t* busy = runs.lists.reserve(stride);
    const size_t busy_count = find_edges(cells, words, 2 * begin, row, busy);
    const uint32_t end = row.ranks[words + 1] / 2;
    uint32_t* edges = runs.edges.reserve(size_t{2} * end + 8, size_t{2} * begin);
    uint32_t* parent = runs.piece.reserve(end + 1, begin);
    for (size_t i = 0; i < busy_count; ++i) {
      list_edges(row.edges[busy[i]], busy[i] * 64, edges + row.ranks[busy[i]]);
    }
    if (r == 0) {
      for (uint32_t run = 0; run < end; ++run) parent[run] = run;
    } else {
      uint32_t* bridges = runs.lists.reserve(size_t{2} * (end - begin) + 2);
      merge_bridged(bridges,
                    diagonal ? link_row<1>(above, edges, begin, end, parent, bridges)
                             : link_row<0>(above, edges, begin, end, parent, bridges),
                    parent);
    }
    runs.row_begin[r + 1] = begin = end;
    std::swap(row, above);
  }
  runs.pieces = number_pieces(runs.piece.data(), begin);
}

void sum_pieces(const BandRuns& runs, PieceSums* HWY_RESTRICT sums) {
  if (runs.pieces == 0) return;
  std::memset(sums, 0, runs.pieces * sizeof(PieceSums));
  const uint32_t* HWY_RESTRICT edges = runs.edges.data();
  const uint32_t* HWY_RESTRICT piece = runs.piece.data();
  for (uint32_t r = 0; r < runs.rows(); ++r) {
    const size_t end = runs.row_begin[r + 1];
    for (size_t run = runs.row_begin[r]; run < end; ++run) {
      const uint32_t start = edges[2 * run];
      const uint32_t stop = edges[2 * run + 1];
      const uint32_t length = stop - start;
      PieceSums& sum = sums[piece[run]];
      sum.not_row_start = HWY_MAX(sum.not_row_start, ~r);
      sum.not_col_start = HWY_MAX(sum.not_col_start, ~start);
      sum.row_stop = HWY_MAX(sum.row_stop, r + 1);
      sum.col_stop = HWY_MAX(sum.col_stop, stop);
      sum.area += length;
      sum.row_sum += length * r;
      sum.twice_col_sum += (uint64_t{start} + stop - 1) * length;
    }
  }
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(label_band);
HWY_EXPORT(sum_pieces);

void label_band(const std::uint64_t* cells, std::size_t rows, std::size_t words_per_row,
                bool diagonal, BandRuns& runs) {
  BITGRID_DISPATCH(label_band)(cells, rows, words_per_row, diagonal, runs);
}

void sum_pieces(const BandRuns& runs, PieceSums* sums) { BITGRID_DISPATCH(sum_pieces)(runs, sums); }

}  // namespace bitgrid::simd
#endif
