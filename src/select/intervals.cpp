#include "select/intervals.hpp"

#include <cmath>

#include "bitgrid/detail/value_types.hpp"
#include "formats/samples.hpp"
#include "grid/bits.hpp"
#include "simd/pack.hpp"

namespace bitgrid::io {
namespace {

// The first and the last T in the interval; they are out of order if it holds none.
template <class T>
std::pair<T, T> ends_of(const Interval& interval) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_floating_point_v<T>) {
    const auto low = static_cast<T>(interval.low);
    const auto high = static_cast<T>(interval.high);
    return {interval.above_low ? std::nextafter(low, Limits::infinity()) : low,
            interval.below_high ? std::nextafter(high, -Limits::infinity()) : high};
  }
  const Number low =
      std::max<Number>(interval.above_low ? std::floor(interval.low) + 1 : std::ceil(interval.low),
                       Limits::lowest());
  const Number high = std::min<Number>(
      interval.below_high ? std::ceil(interval.high) - 1 : std::floor(interval.high),
      Limits::max());
  return low <= high ? std::pair{static_cast<T>(low), static_cast<T>(high)} : std::pair<T, T>{1, 0};
}

void pack_one(const Layout& layout, const std::uint8_t* numbers, const Interval& interval,
              Word* out) {
  with_type(layout.type, [&]<class T>(T) {
    const auto [low, high] = ends_of<T>(interval);
    simd::pack_range(layout.type, numbers, layout.cols, &low, &high, out);
  });
}

}  // namespace

bool any_holds(std::span<const Interval> intervals, Number number) {
  return std::ranges::any_of(intervals, [&](const Interval& in) { return in.holds(number); });
}

void pack_intervals(const Layout& layout, const std::uint8_t* numbers,
                    std::span<const Interval> intervals, Word* out, Word* spare) {
  const std::int64_t words = words_for(layout.cols);
  if (layout.packed) {
    const Word ones = any_holds(intervals, 1) ? all_ones : 0;
    const Word zeros = any_holds(intervals, 0) ? all_ones : 0;
    bytes_to_words(numbers, layout.cols, out);
    for (std::int64_t w = 0; w < words; ++w) out[w] = (out[w] & ones) | (~out[w] & zeros);
    return trim_row(out, layout.cols);
  }
  pack_one(layout, numbers, intervals.empty() ? Interval{1, 0} : intervals.front(), out);
  for (std::size_t i = 1; i < intervals.size(); ++i) {
    pack_one(layout, numbers, intervals[i], spare);
    for (std::int64_t w = 0; w < words; ++w) out[w] |= spare[w];
  }
}

}  // namespace bitgrid::io
