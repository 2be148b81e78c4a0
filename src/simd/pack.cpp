#include "simd/pack.hpp"

#include <bit>
#include <cstring>

#include "bitgrid/detail/value_types.hpp"
#include "simd/dispatch.hpp"
#include "simd/upcoming.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/pack.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/masks.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

struct IsNonzero {
  template <class D, class V>
  HWY_INLINE auto operator()(D d, V values) const {
    if constexpr (std::is_floating_point_v<hn::TFromD<D>>) {
      return hn::Gt(hn::Abs(values), hn::Zero(d));
    } else {
      return hn::Not(hn::Eq(values, hn::Zero(d)));
    }
  }
};

template <class T>
struct InRange {
  T low, high;
  template <class D, class V>
  HWY_INLINE auto operator()(D d, V values) const {
    if constexpr (std::is_floating_point_v<T>) {
      return hn::And(hn::Ge(values, hn::Set(d, low)), hn::Le(values, hn::Set(d, high)));
    } else {
      return hn::Not(hn::Or(hn::Lt(values, hn::Set(d, low)), hn::Gt(values, hn::Set(d, high))));
    }
  }
};

template <class T, class Test>
HWY_INLINE void pack_word(const std::uint8_t* bytes, Test test, std::uint64_t* HWY_RESTRICT out) {
  const hn::CappedTag<T, 64> d;
  store_word(d, out, [&](std::size_t i) HWY_ATTR {
    return test(d, load_unaligned(d, bytes + i * sizeof(T)));
  });
}

template <class T, class Test>
void pack(const void* values, std::size_t count, Test test, std::uint64_t* HWY_RESTRICT bits) {
  const auto* bytes = static_cast<const std::uint8_t*>(values);
  constexpr std::size_t step = 64 * sizeof(T);
  const std::size_t whole = count / 64;
#pragma GCC unroll 4
  for (std::size_t w = 0; w < whole; ++w) {
    Ahead(bytes + w * step, Ahead::of_a_scan).fetch_lines(sizeof(T));
    pack_word<T>(bytes + w * step, test, bits + w);
  }
  if (const std::size_t rest = count % 64; rest != 0 && whole != 0) {
    std::uint64_t last = 0;
    pack_word<T>(bytes + (count - 64) * sizeof(T), test, &last);
    bits[whole] = last >> (64 - rest);
  } else if (rest != 0) {
    std::uint8_t last[step] = {};
    std::memcpy(last, bytes + whole * step, rest * sizeof(T));
    pack_word<T>(last, test, bits + whole);
    bits[whole] &= (std::uint64_t{1} << rest) - 1;
  }
}

void pack_nonzero(ValueType type, const void* values, std::size_t count, std::uint64_t* bits) {
  with_type(type, [&]<class T>(T) { pack<T>(values, count, IsNonzero{}, bits); });
}

void pack_range(ValueType type, const void* values, std::size_t count, const void* low,
                const void* high, std::uint64_t* bits) {
  with_type(type, [&]<class T>(T) {
    pack<T>(values, count, InRange<T>{*static_cast<const T*>(low), *static_cast<const T*>(high)},
            bits);
  });
}

void unpack(const std::uint64_t* bits, std::size_t count, std::uint8_t* bytes) {
  const hn::CappedTag<std::uint8_t, 64> d;
  const auto one = hn::Set(d, 1);
  const std::size_t whole = count / 64 * 64;
  for (std::size_t i = 0; i < whole; i += hn::Lanes(d)) {
    const std::uint64_t rest = bits[i / 64] >> (i % 64);
    const auto mask = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&rest));
    hn::StoreU(hn::IfThenElseZero(mask, one), d, bytes + i);
  }
  for (std::size_t i = whole; i < count; ++i) bytes[i] = bits[i / 64] >> (i % 64) & 1;
}

std::int64_t popcount(const std::uint64_t* words, std::size_t count) {
  std::int64_t total = 0;
  for (std::size_t i = 0; i < count; ++i) total += std::popcount(words[i]);
  return total;
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

static_assert(std::endian::native == std::endian::little, "masks are stored as little-endian");

HWY_EXPORT(pack_nonzero);
HWY_EXPORT(pack_range);
HWY_EXPORT(unpack);
HWY_EXPORT(popcount);

void pack_nonzero(ValueType type, const void* values, std::size_t count, std::uint64_t* bits) {
  BITGRID_DISPATCH(pack_nonzero)(type, values, count, bits);
}

void pack_range(ValueType type, const void* values, std::size_t count, const void* low,
                const void* high, std::uint64_t* bits) {
  BITGRID_DISPATCH(pack_range)(type, values, count, low, high, bits);
}

void unpack(const std::uint64_t* bits, std::size_t count, std::uint8_t* bytes) {
  BITGRID_DISPATCH(unpack)(bits, count, bytes);
}

std::int64_t popcount(const std::uint64_t* words, std::size_t count) {
  return BITGRID_DISPATCH(popcount)(words, count);
}

}  // namespace bitgrid::simd
#endif
