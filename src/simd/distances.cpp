#include "simd/distances.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/distances.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/masks.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using std::size_t;

constexpr std::int32_t no_count = INT32_MAX;

// Calls step(tag, first cell) for whole vectors of T, and then for each cell that is left.
template <class T, class Step>
HWY_INLINE void for_each_vector(size_t cells, const Step& step) {
  const hn::CappedTag<T, 8> d;
  size_t i = 0;
  for (; i + hn::Lanes(d) <= cells; i += hn::Lanes(d)) step(d, i);
#pragma GCC unroll 1
  for (; i < cells; ++i) step(hn::CappedTag<T, 1>(), i);
}

template <class D>
HWY_INLINE auto load_counts(D /*lanes*/, const float* counts) {
  return hn::BitCast(hn::Rebind<std::int32_t, D>(), hn::LoadU(hn::Rebind<float, D>(), counts));
}

template <class D>
HWY_INLINE auto one_more(D d, const float* counts) {
  return hn::Add(hn::Min(load_counts(d, counts), hn::Set(d, no_count - 1)), hn::Set(d, 1));
}

void count_forwards(const std::uint8_t* bits, const float* before, size_t cells, float* counts) {
  for_each_vector<std::int32_t>(cells, [&](auto d, size_t i) HWY_ATTR {
    const hn::Rebind<float, decltype(d)> floats;
    const std::uint64_t own = bits[i / 8] >> i % 8;
    const auto selected = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&own));
    const auto count = before == nullptr ? hn::Set(d, no_count) : one_more(d, before + i);
    hn::StoreU(hn::BitCast(floats, hn::IfThenElseZero(selected, count)), floats, counts + i);
  });
}

void count_backwards(const float* after, size_t cells, float* counts) {
  for_each_vector<std::int32_t>(cells, [&](auto d, size_t i) HWY_ATTR {
    const hn::Rebind<float, decltype(d)> floats;
    const auto count = hn::Min(load_counts(d, counts + i), one_more(d, after + i));
    hn::StoreU(hn::BitCast(floats, count), floats, counts + i);
  });
}

void square_counts(const float* counts, size_t cells, double side, double* squares) {
  for_each_vector<double>(cells, [&](auto d, size_t i) HWY_ATTR {
    const auto count = hn::PromoteTo(d, load_counts(d, counts + i));
    const auto length = hn::Mul(count, hn::Set(d, side));
    hn::StoreU(hn::IfThenElse(hn::Eq(count, hn::Set(d, no_count)),
                              hn::Set(d, std::numeric_limits<double>::infinity()),
                              hn::Mul(length, length)),
               d, squares + i);
  });
}

void take_roots(const double* squares, size_t cells, float* distances) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128  // Their DemoteTo makes infinity finite.
  for (size_t i = 0; i < cells; ++i) distances[i] = static_cast<float>(std::sqrt(squares[i]));
#else
  for_each_vector<double>(cells, [&](auto d, size_t i) HWY_ATTR {
    const hn::Rebind<float, decltype(d)> floats;
    hn::StoreU(hn::DemoteTo(floats, hn::Sqrt(hn::LoadU(d, squares + i))), floats, distances + i);
  });
#endif
}

size_t lower_squares(const Window& window, const double* squares, const double* caps, size_t cells,
                     double* lowered) {
  constexpr std::int64_t steps_between_checks = 4;
  const hn::CappedTag<double, Window::group / 2> d;
  constexpr size_t lanes = hn::MaxLanes(decltype(d)());
  const auto [step_squares, stride, steps_before, steps_after] = window;
  for (size_t i = 0; i < cells; i += 2 * lanes) {
    auto left = hn::Min(hn::LoadU(d, squares + i), hn::LoadU(d, caps + i));
    auto right = hn::Min(hn::LoadU(d, squares + i + lanes), hn::LoadU(d, caps + i + lanes));
    std::uint64_t too_far = 0;
    for (std::int64_t k = 1;;) {
      const auto next = hn::Set(d, step_squares[k]);
      if (hn::AllFalse(d, hn::Gt(hn::Max(left, right), next))) break;
      if (k > Window::reach) {
        too_far = bits_of(d, hn::Gt(left, next)) | bits_of(d, hn::Gt(right, next)) << lanes;
        break;
      }
      for (std::int64_t j = 0; j < steps_between_checks; ++j, ++k) {
        // Past an end, the last cell is met again with more steps, which changes nothing.
        const double* before = squares + i - std::min(k, steps_before) * stride;
        const double* after = squares + i + std::min(k, steps_after) * stride;
        const auto steps = hn::Set(d, step_squares[k]);
        left = hn::Min(left, hn::Add(hn::Min(hn::LoadU(d, before), hn::LoadU(d, after)), steps));
        right = hn::Min(
            right,
            hn::Add(hn::Min(hn::LoadU(d, before + lanes), hn::LoadU(d, after + lanes)), steps));
      }
    }
    hn::StoreU(left, d, lowered + i);
    hn::StoreU(right, d, lowered + i + lanes);
    if (too_far != 0) return i + std::countr_zero(too_far);
  }
  return cells;
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(count_forwards);
HWY_EXPORT(count_backwards);
HWY_EXPORT(square_counts);
HWY_EXPORT(take_roots);
HWY_EXPORT(lower_squares);

void count_forwards(const std::uint8_t* bits, const float* before, std::size_t cells,
                    float* counts) {
  BITGRID_DISPATCH(count_forwards)(bits, before, cells, counts);
}

void count_backwards(const float* after, std::size_t cells, float* counts) {
  BITGRID_DISPATCH(count_backwards)(after, cells, counts);
}

void square_counts(const float* counts, std::size_t cells, double side, double* squares) {
  BITGRID_DISPATCH(square_counts)(counts, cells, side, squares);
}

void take_roots(const double* squares, std::size_t cells, float* distances) {
  BITGRID_DISPATCH(take_roots)(squares, cells, distances);
}

std::size_t lower_squares(const Window& window, const double* squares, const double* caps,
                          std::size_t cells, double* lowered) {
  return BITGRID_DISPATCH(lower_squares)(window, squares, caps, cells, lowered);
}

}  // namespace bitgrid::simd
#endif
