// Labels the band of a flat mask by strips, and lists the runs of those rows that are wanted.
#include "simd/runs.hpp"

#include <bit>
#include <utility>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/runs.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/strips.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// Lists where a row's runs start and stop, after `known` runs. Returns how many there are then.
//   cells  0 1 1 1 0 0 1 0
//   edges  0 1 0 0 1 0 1 1
HWY_NOINLINE size_t list_edges(const uint64_t* cells, size_t words, uint64_t* HWY_RESTRICT edges,
                               size_t known, BandRuns& runs) {
  size_t count = 2 * known;
  for (size_t first = 0; first < words; first += 64) {
    uint64_t nonzero = nonzero_among(first, words, [&](size_t w) HWY_ATTR {
      const auto changes = hn::Xor(hn::LoadU(Words(), cells + w), left_of(cells + w));
      hn::StoreU(changes, Words(), edges + w);
      return changes;
    });
    uint32_t* out =
        runs.edges.reserve(count + size_t{64} * std::popcount(nonzero) + list_margin, count);
    for (; nonzero != 0; nonzero &= nonzero - 1) {
      const size_t w = first + lowest_bit(nonzero);
      const uint64_t bits = edges[w];
      list_bits(bits, w * 64, out + count);
      count += std::popcount(bits);
    }
  }
  return count / 2;
}

// Numbers the roots in order, in place of their parents, and gives each other label its root's
// number. Returns a list of those others.
HWY_NOINLINE std::span<uint32_t> number_roots(uint32_t* HWY_RESTRICT parent, uint32_t labels,
                                              uint32_t* HWY_RESTRICT others) {
  const Numbers d;
  hn::StoreU(numbers_from(labels), d, parent + labels);
  uint32_t* end = others;
  for (uint32_t first = 0; first < labels; first += lanes) {
    const auto parents = hn::LoadU(d, parent + first);
    const auto is_root = hn::Eq(parents, numbers_from(first));
    const size_t roots = bits_of(d, is_root);
    const auto numbers = hn::Add(hn::Set(d, first - (end - others)), bits_before(roots));
    hn::StoreU(hn::IfThenElse(is_root, numbers, parents), d, parent + first);
    end = list_byte(roots ^ all_lanes, first, end);
  }
  for (const uint32_t* other = others; other != end; ++other)
    parent[*other] = parent[parent[*other]];
  return {others, end};
}

HWY_NOINLINE void look_up(const uint32_t* HWY_RESTRICT table, std::span<uint32_t> numbers) {
#pragma GCC unroll 4
  for (uint32_t& number : numbers) number = table[number];
}

// It overwrites `joined`.
HWY_INLINE void log_joined(std::span<uint32_t> joined, BandRuns& runs, StripLog& log) {
  const size_t words = (log.labels + size_t{63}) / 64;
  uint64_t* bits = runs.joined_space.reserve(words);
  std::fill_n(bits, words, 0);
  for (const uint32_t label : joined) bits[label / 64] |= uint64_t{1} << (label % 64);
  look_up(runs.parents.data(), joined);
  log.joined = {bits, words};
  log.joined_pieces = joined;
}

template <bool Paired>
HWY_INLINE void label_strips(const uint64_t* cells, size_t rows, size_t words, Detail detail,
                             BandRuns& runs) {
  constexpr size_t height = Paired ? 2 : 1;
  const size_t stride = padded(words);
  uint64_t* space = runs.edge_words.reserve(16 + 4 * stride + StripLabeller<Paired>::room(words));
  space += -reinterpret_cast<std::uintptr_t>(space) % 64 / 8;  // No vector straddles two lines.
  std::fill_n(space, 8 + 3 * stride, 0);
  space += 8;
  std::array<uint64_t*, 3> row{space, space + stride, space + 2 * stride};  // Above, then its own.
  uint64_t* edge_bits = space + 3 * stride;
  StripLabeller<Paired> strips(space + 4 * stride, words, runs);
  runs.row_begin.assign(rows + 1, 0);
  size_t end = 0;
  uint32_t strip_runs = 0;
  for (size_t top = 0; top < rows; top += height) {
    std::swap(row[0], row[height]);
    const size_t count = HWY_MIN(height, rows - top);
    for (size_t r = 0; r < count; ++r) std::copy_n(cells + (top + r) * words, words, row[1 + r]);
    if (count < height) std::fill_n(row[2], words, 0);
    const auto labels = strips.add({row[0], row[1], row[2]}, detail == Detail::log);
    strip_runs += labels.size();
    const size_t begin = end;
    for (size_t r = top; r < top + count; ++r) {
      if (!labels.empty() && (detail >= Detail::runs || r == 0 || r + 1 == rows))
        end = list_edges(row[1 + r - top], words + 1, edge_bits, end, runs);
      runs.row_begin[r + 1] = end;
    }
    if (end == begin) continue;
    uint32_t* piece = runs.piece.reserve(end + lanes, begin);
    if constexpr (Paired) {
      const size_t middle = runs.row_begin[top + 1];
      strips.label_rows({row[0], row[1], row[2]}, begin < middle ? piece + begin : nullptr,
                        middle < end ? piece + middle : nullptr);
    } else {
      std::ranges::copy(labels, piece + begin);
    }
  }
  const uint32_t labels = runs.pieces = strips.labels();
  runs.log.reset();
  if (detail == Detail::log)
    runs.log = {.strips = strips.log(), .labels = labels, .runs = strip_runs, .paired = Paired};
  if (!strips.has_united()) return;
  uint32_t* parent = runs.parents.reserve(labels + lanes, labels);
  const std::span<uint32_t> joined = number_roots(parent, labels, runs.lists.reserve(labels + 8));
  runs.pieces -= joined.size();
  look_up(parent, {runs.piece.data(), end});
  if (runs.log) log_joined(joined, runs, *runs.log);
}

void label_band(const uint64_t* cells, size_t rows, size_t words, Connectivity connectivity,
                Detail detail, BandRuns& runs) {
  runs.of_values = false;
  connectivity == Connectivity::eight ? label_strips<true>(cells, rows, words, detail, runs)
                                      : label_strips<false>(cells, rows, words, detail, runs);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(label_band);

void label_band(const std::uint64_t* cells, std::size_t rows, std::size_t words_per_row,
                Connectivity connectivity, Detail detail, BandRuns& runs) {
  BITGRID_DISPATCH(label_band)(cells, rows, words_per_row, connectivity, detail, runs);
}

}  // namespace bitgrid::simd
#endif
