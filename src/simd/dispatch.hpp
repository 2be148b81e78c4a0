// Picks, once, which compiled copy of each kernel runs.
#pragma once

#include <hwy/targets.h>

#include <cstddef>

namespace bitgrid::simd {

/// Our own choice, not Highway's global one, which other libraries in the process share.
const hwy::ChosenTarget& chosen_target();

/// Whether x86's pext is worth using. AMD's CPUs before Zen 3 have it, but take it bit by bit.
inline bool extracts_bits_quickly() {
#ifdef __x86_64__
  return !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
#else
  return false;
#endif
}

}  // namespace bitgrid::simd

#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
#define BITGRID_DISPATCH(kernel) HWY_STATIC_DISPATCH(kernel)
#else
#define BITGRID_DISPATCH(kernel) \
  (*HWY_DISPATCH_TABLE(kernel)[::bitgrid::simd::chosen_target().GetIndex()])
#endif
