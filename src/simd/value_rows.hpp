// Rows of values, and their comparisons as bit planes.
// Included once for each target, after highway.h; hence Highway's toggling guard.
#if defined(BITGRID_SIMD_VALUE_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef BITGRID_SIMD_VALUE_ROWS
#undef BITGRID_SIMD_VALUE_ROWS
#else
#define BITGRID_SIMD_VALUE_ROWS
#endif

#include <array>
#include <bit>
#include <span>

#include "simd/link_lists.hpp"
#include "simd/upcoming.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
using std::uint8_t;

struct ValueRow : Ranks {
  const uint8_t* values;
  const uint64_t* cells;
  uint64_t* starts;
  // A copy of the cells of the last word, so that one more can be read.
  alignas(64) std::array<uint8_t, size_t{66} * 8> tail;
};

// The comparisons, which alone depend on the type.
template <class T>
struct Compare {
  static constexpr size_t step = 64 * sizeof(T);

  static HWY_INLINE void equal(const uint8_t* a, const uint8_t* b, uint64_t* HWY_RESTRICT out) {
    const hn::CappedTag<T, 64> d;
    store_word(d, out, [&](size_t i) HWY_ATTR {
      return hn::Eq(load_unaligned(d, a + i * sizeof(T)), load_unaligned(d, b + i * sizeof(T)));
    });
  }

  // Where a cell is zero, equals the next, and equals that of the earlier row, if there is one.
  static void row(ValueRow& row, const ValueRow* earlier, size_t cols, uint64_t* HWY_RESTRICT zero,
                  uint64_t* HWY_RESTRICT as_next, uint64_t* HWY_RESTRICT as_earlier) {
    const hn::CappedTag<T, 64> d;
    const auto word = [&](size_t w, const uint8_t* own, const uint8_t* other) HWY_ATTR {
      store_word(d, zero + w, [&](size_t i) HWY_ATTR {
        return hn::Eq(load_unaligned(d, own + i * sizeof(T)), hn::Zero(d));
      });
      equal(own, own + sizeof(T), as_next + w);
      if (earlier != nullptr) equal(own, other, as_earlier + w);
    };
    const uint8_t* own = row.values;
    const uint8_t* other = earlier == nullptr ? own : earlier->values;
    const size_t last = (cols - 1) / 64;
    for (size_t w = 0; w < last; ++w) {
      Ahead(own + w * step, Ahead::of_a_scan).fetch_lines(sizeof(T));
      word(w, own + w * step, other + w * step);
    }
    std::memcpy(row.tail.data(), own + last * step, cols * sizeof(T) - last * step);
    word(last, row.tail.data(), earlier == nullptr ? nullptr : earlier->tail.data());
  }

  // In the listed words: where a cell of one row equals the next of the other.
  static void corners(const ValueRow& row, const ValueRow& earlier,
                      std::span<const uint32_t> nonzero, size_t words,
                      uint64_t* HWY_RESTRICT rising, uint64_t* HWY_RESTRICT falling) {
    for (const size_t w : nonzero) {
      const uint8_t* own = w + 1 < words ? row.values + w * step : row.tail.data();
      const uint8_t* other = w + 1 < words ? earlier.values + w * step : earlier.tail.data();
      equal(own, other + sizeof(T), rising + w);
      equal(other, own + sizeof(T), falling + w);
    }
  }
};

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
