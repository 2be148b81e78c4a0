// Included once for each target, after highway.h; hence Highway's toggling guard.
#if defined(BITGRID_SIMD_MASKS) == defined(HWY_TARGET_TOGGLE)
#ifdef BITGRID_SIMD_MASKS
#undef BITGRID_SIMD_MASKS
#else
#define BITGRID_SIMD_MASKS
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

/// A bit for each lane, the first in the lowest.
template <class D, class Mask>
HWY_INLINE std::uint64_t bits_of(D d, Mask mask) {
  std::uint64_t bits = 0;
  hwy::HWY_NAMESPACE::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// A bit for each of 64 cells. mask_at(i) tests the vector that starts at cell i.
template <class D, class MaskAt>
HWY_INLINE void store_word(D d, std::uint64_t* HWY_RESTRICT out, const MaskAt& mask_at) {
  constexpr std::size_t lanes = hwy::HWY_NAMESPACE::MaxLanes(D());
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < 64; i += lanes) {
    if constexpr (lanes >= 8) {
      hwy::HWY_NAMESPACE::StoreMaskBits(d, mask_at(i),
                                        reinterpret_cast<std::uint8_t*>(out) + i / 8);
    } else {
      word |= bits_of(d, mask_at(i)) << i;
    }
  }
  if constexpr (lanes < 8) *out = word;
}

/// Loads through bytes, since the numbers of a NumPy array need not be aligned.
template <class D>
HWY_INLINE auto load_unaligned(D d, const std::uint8_t* bytes) {
#if HWY_TARGET == HWY_SCALAR
  hwy::HWY_NAMESPACE::TFromD<D> value{};
  std::memcpy(&value, bytes, sizeof value);
  return hwy::HWY_NAMESPACE::Set(d, value);
#else
  return hwy::HWY_NAMESPACE::BitCast(
      d, hwy::HWY_NAMESPACE::LoadU(hwy::HWY_NAMESPACE::Repartition<std::uint8_t, D>(), bytes));
#endif
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
