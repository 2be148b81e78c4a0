// Labels the band of a flat mask by strips, and lists the runs of those rows that are wanted.
#include "simd/runs.hpp"

#include <bit>
#include <utility>

#include "simd/dispatch.hpp"
#include "simd/upcoming.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/runs.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/strips.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// Lists where a row's runs start and stop, and returns the end of that list.
//   cells  0 1 1 1 0 0 1 0
//   edges  0 1 0 0 1 0 1 1
HWY_INLINE uint32_t* list_edges(const uint64_t* cells, size_t words, uint64_t* HWY_RESTRICT edges,
                                uint32_t* HWY_RESTRICT busy, uint32_t* HWY_RESTRICT out) {
  const Words d;
  uint32_t* end = busy;
  for (size_t first = 0; first < words; first += 8) {
    uint64_t idle = 0;
    for (size_t w = first; w < first + 8; w += hn::Lanes(d)) {
      const auto changes = hn::Xor(hn::LoadU(d, cells + w), left_of(cells + w));
      hn::StoreU(changes, d, edges + w);
      idle |= bits_of(d, hn::Eq(changes, hn::Zero(d))) << (w - first);
    }
    end = list_byte(~idle, first, end);
  }
  for (; busy != end; ++busy) {
    const uint64_t bits = edges[*busy];
    list_bits(bits, *busy * 64, out);
    out += std::popcount(bits);
  }
  return out;
}

// Gives each run of a pair of rows the label of the strip's last run that starts no later.
HWY_INLINE void label_by_strip(const uint64_t* starts, size_t words, const uint32_t* labels,
                               std::span<const uint32_t> edges, uint32_t* HWY_RESTRICT ranks,
                               uint32_t* HWY_RESTRICT out) {
  uint32_t rank = 0;
#pragma GCC unroll 4
  for (size_t w = 0; w < words; ++w) {
    ranks[w] = rank;
    rank += std::popcount(starts[w]);
  }
  --labels;
#pragma GCC unroll 2
  for (size_t run = 0; run < edges.size() / 2; ++run) {
    const size_t col = edges[2 * run];
    out[run] = labels[ranks[col / 64] + std::popcount(starts[col / 64] << (~col % 64))];
  }
}

// Numbers the roots in order, in place of their parents, and gives each other label its root's
// number. Returns the number of roots.
HWY_INLINE uint32_t number_roots(uint32_t* HWY_RESTRICT parent, uint32_t labels,
                                 uint32_t* HWY_RESTRICT others) {
  const Numbers d;
  hn::StoreU(hn::Iota(d, labels), d, parent + labels);
  uint32_t* end = others;
  for (uint32_t first = 0; first < labels; first += lanes) {
    const auto parents = hn::LoadU(d, parent + first);
    const auto is_root = hn::Eq(parents, hn::Iota(d, first));
    const size_t roots = bits_of(d, is_root);
    const auto numbers = hn::Add(hn::Set(d, first - (end - others)), bits_before(roots));
    hn::StoreU(hn::IfThenElse(is_root, numbers, parents), d, parent + first);
    end = list_byte(roots ^ all_lanes, first, end);
  }
  for (const uint32_t* other = others; other != end; ++other)
    parent[*other] = parent[parent[*other]];
  return labels - (end - others);
}

HWY_INLINE void look_up(const uint32_t* HWY_RESTRICT table, std::span<uint32_t> numbers) {
#pragma GCC unroll 4
  for (uint32_t& number : numbers) number = table[number];
}

template <bool Paired>
HWY_INLINE void label_strips(const uint64_t* cells, size_t rows, size_t words, Detail detail,
                             BandRuns& runs, std::span<const char> upcoming) {
  constexpr size_t height = Paired ? 2 : 1;
  const size_t stride = words / 8 * 8 + 16;
  const size_t space_words = (StripLabeller<Paired>::bit_rows + 4) * stride + 8;
  uint64_t* space = runs.edge_words.reserve(space_words);
  std::fill_n(space, space_words, 0);
  space += 8;
  std::array<uint64_t*, 3> row{space, space + stride, space + 2 * stride};  // Above, then its own.
  uint64_t* edge_bits = space + 3 * stride;
  uint32_t* busy = runs.lists.reserve(stride);
  StripLabeller<Paired> strips(space + 4 * stride, stride, runs);
  runs.row_begin.assign(rows + 1, 0);
  Upcoming ahead(upcoming, 2 * rows);
  size_t end = 0;
  for (size_t top = 0; top < rows; top += height) {
    std::swap(row[0], row[height]);
    const size_t count = HWY_MIN(height, rows - top);
    for (size_t r = 0; r < count; ++r) std::copy_n(cells + (top + r) * words, words, row[1 + r]);
    if (count < height) std::fill_n(row[2], words, 0);
    for (size_t r = 0; r < height; ++r) ahead.fetch_share();
    strips.add({row[0], row[1], row[2]}, words);
    const std::span<const uint32_t> labels = strips.last();
    const size_t begin = end;
    for (size_t r = top; r < top + count; ++r) {
      ahead.fetch_share();
      if (!labels.empty() && (detail != Detail::seams || r == 0 || r + 1 == rows)) {
        const size_t most = Paired ? 32 * words : labels.size();
        uint32_t* edges = runs.edges.reserve(2 * (end + most) + list_margin, 2 * end);
        end =
            (list_edges(row[1 + r - top], words + 1, edge_bits, busy, edges + 2 * end) - edges) / 2;
      }
      runs.row_begin[r + 1] = end;
    }
    if (end == begin) continue;
    uint32_t* piece = runs.piece.reserve(end + 1, begin) + begin;
    if constexpr (Paired) {
      label_by_strip(strips.starts(), words, labels.data(),
                     {runs.edges.data() + 2 * begin, 2 * (end - begin)}, busy, piece);
    } else {
      std::ranges::copy(labels, piece);
    }
  }
  const uint32_t labels = strips.labels();
  uint32_t* parent = runs.parents.reserve(labels + lanes, labels);
  runs.pieces = number_roots(parent, labels, runs.lists.reserve(labels + 8));
  runs.strips = {};
  if (detail == Detail::seams) runs.strips = {strips.all(), Paired};
  if (runs.pieces == labels) return;
  look_up(parent, {runs.piece.data(), end});
  if (detail == Detail::seams) look_up(parent, strips.all());
}

void label_band(const uint64_t* cells, size_t rows, size_t words, Connectivity connectivity,
                Detail detail, BandRuns& runs, std::span<const char> upcoming) {
  runs.of_values = false;
  connectivity == Connectivity::eight
      ? label_strips<true>(cells, rows, words, detail, runs, upcoming)
      : label_strips<false>(cells, rows, words, detail, runs, upcoming);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(label_band);

void label_band(const std::uint64_t* cells, std::size_t rows, std::size_t words_per_row,
                Connectivity connectivity, Detail detail, BandRuns& runs,
                std::span<const char> upcoming) {
  BITGRID_DISPATCH(label_band)(cells, rows, words_per_row, connectivity, detail, runs, upcoming);
}

}  // namespace bitgrid::simd
#endif
