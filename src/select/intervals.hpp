// Which numbers of a row lie in some intervals.
#pragma once

#include "formats/raster.hpp"
#include "select/syntax.hpp"

namespace bitgrid::io {

bool any_holds(std::span<const Interval> intervals, Number number);

/// Those that pass among the numbers of a layout's type, which has 8 or 16 bits and no sign.
template <class Passes>
std::vector<Interval> intervals_where(const Layout& layout, Passes&& passes) {
  const int last = layout.type == ValueType::uint8 ? UINT8_MAX : UINT16_MAX;
  std::vector<Interval> intervals;
  for (int i = 0; i <= last; ++i) {
    const auto number = static_cast<Number>(i);
    if (!passes(number)) continue;
    if (intervals.empty() || intervals.back().high != number - 1)
      intervals.push_back({number, number});
    intervals.back().high = number;
  }
  return intervals;
}

/// `numbers` has one sample a cell, of the layout's type. `spare` is as long as `out`.
void pack_intervals(const Layout& layout, const std::uint8_t* numbers,
                    std::span<const Interval> intervals, Word* out, Word* spare);

}  // namespace bitgrid::io
