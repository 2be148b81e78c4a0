#include "routes/forward.hpp"

#include <limits>

#include "grid/bits.hpp"
#include "simd/front.hpp"

namespace bitgrid {
namespace {

// Keeps the cells that are one step from those of a neighbouring column. Says whether any are.
bool keep_reached(std::span<const Word> from, std::span<Word> column) {
  const std::size_t last = from.size() - 1;
  const auto keep = [&](std::size_t w, Word before, Word after) {
    return column[w] &= from[w] | from[w] << 1 | from[w] >> 1 | before >> 63 | after << 63;
  };
  if (last == 0) return keep(0, 0, 0) != 0;
  Word any = keep(0, 0, from[1]) | keep(last, from[last - 1], 0);
  for (std::size_t w = 1; w < last; ++w) any |= keep(w, from[w - 1], from[w + 1]);
  return any != 0;
}

// Closes the cells that are on no way across, so that the front can skip them by words.
bool keep_ways_across(Grid& columns, Pulse& pulse) {
  for (std::int64_t c = 1; c < columns.rows(); ++c, pulse.step(columns.words_per_row())) {
    if (!keep_reached(columns.row(c - 1), columns.row(c))) return false;
  }
  for (std::int64_t c = columns.rows() - 1; c > 0; --c, pulse.step(columns.words_per_row()))
    keep_reached(columns.row(c), columns.row(c - 1));
  return true;
}

}  // namespace

template <class Row>
std::int64_t forward_routes_in(Grid columns, std::vector<Route>* routes, const Work& work) {
  const std::int64_t rows = columns.cols();
  const std::int64_t cols = columns.rows();
  if (rows == 0 || cols == 0) return 0;
  Pulse pulse(work, 6 * static_cast<double>(cols * columns.words_per_row()));
  if (!keep_ways_across(columns, pulse)) return 0;
  constexpr auto block = static_cast<std::int64_t>(simd::front_block);
  std::vector<Row> heights(divide_up(cols, block) * block);
  std::vector<Row> limits(heights.size());
  std::fill(limits.begin() + cols, limits.end(), std::numeric_limits<Row>::max());
  simd::Front<Row> front{columns.row(0).data(), static_cast<std::size_t>(columns.words_per_row()),
                         static_cast<std::size_t>(cols), heights.data(), limits.data()};
  while (true) {
    const simd::Lowered lowered = simd::lower(front);
    if (lowered == simd::Lowered::off_the_grid) return front.routes;
    pulse.step(lowered == simd::Lowered::not_yet ? 1 << 14 : divide_up(cols, block));
    if (lowered == simd::Lowered::not_yet) continue;
    if (routes != nullptr) {
      Route& route = routes->emplace_back(cols);
      for (std::int64_t c = 0; c < cols; ++c) route[c] = {heights[c] + front.routes, c};
    }
    ++front.routes;
    front.next_col = 0;
  }
}

template std::int64_t forward_routes_in<std::int32_t>(Grid, std::vector<Route>*, const Work&);
template std::int64_t forward_routes_in<std::int64_t>(Grid, std::vector<Route>*, const Work&);

}  // namespace bitgrid
