// Picks, once, which compiled copy of each kernel runs.
#pragma once

#include <hwy/targets.h>

#include <cstddef>

namespace bitgrid::simd {

/// Our own choice, not Highway's global one, which other libraries in the process share.
const hwy::ChosenTarget& chosen_target();

}  // namespace bitgrid::simd

#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
#define BITGRID_DISPATCH(kernel) HWY_STATIC_DISPATCH(kernel)
#else
#define BITGRID_DISPATCH(kernel) \
  (*HWY_DISPATCH_TABLE(kernel)[::bitgrid::simd::chosen_target().GetIndex()])
#endif
