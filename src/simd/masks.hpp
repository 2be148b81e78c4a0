// Included once for each target, after highway.h; hence Highway's toggling guard.
#if defined(BITGRID_SIMD_MASKS) == defined(HWY_TARGET_TOGGLE)
#ifdef BITGRID_SIMD_MASKS
#undef BITGRID_SIMD_MASKS
#else
#define BITGRID_SIMD_MASKS
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

/// A bit for each lane, the first in the lowest.
template <class D, class Mask>
HWY_INLINE std::uint64_t bits_of(D d, Mask mask) {
  std::uint64_t bits = 0;
  hwy::HWY_NAMESPACE::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
