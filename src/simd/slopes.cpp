#include "simd/slopes.hpp"

#include <bit>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/slopes.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/masks.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Heights = hn::CappedTag<float, Surroundings::overrun>;
using StepSets = hn::RebindToUnsigned<Heights>;
using StepSet = hn::Vec<StepSets>;

// Adds to a set of steps those next to them along one axis, on which their numbers differ by Apart.
// Each octal digit is a row of the box, and `inner` has the steps that are not last along the axis.
//   set       0 0 0      along the row      0 0 0
//             1 0 0      gives              1 1 0
//             0 0 1                         0 1 1
template <int Apart>
HWY_INLINE StepSet widened(StepSet set) {
  const StepSet inner = hn::Set(StepSets(), Apart == 1   ? 0333333333
                                            : Apart == 3 ? 0077077077
                                                         : 0000777777);
  return hn::Or(set, hn::Or(hn::ShiftLeft<Apart>(hn::And(set, inner)),
                            hn::And(hn::ShiftRight<Apart>(set), inner)));
}

// The steps that are next to those which are joined to `start` through higher cells. It may miss
// some, which only makes a cell critical for nothing.
HWY_INLINE StepSet joined_to(StepSet start, StepSet higher, bool across_corners) {
  StepSet set = start;
  for (int round = 0; round < (across_corners ? 3 : 4); ++round) {
    set = hn::And(set, higher);
    set = across_corners ? widened<9>(widened<3>(widened<1>(set)))
                         : hn::Or(widened<9>(set), hn::Or(widened<3>(set), widened<1>(set)));
  }
  return set;
}

struct Slopes {
  StepSet up, higher, level;  // The first is a step, not a set.
};

template <int FirstStep>
HWY_INLINE Slopes look_around(const Surroundings& around, const float* cells) {
  const Heights d;
  const StepSets sets;
  const auto own = hn::LoadU(d, cells);
  auto steepest = hn::Zero(d);
  Slopes found{hn::Set(sets, no_step), hn::Zero(sets), hn::Zero(sets)};
#pragma GCC unroll step_count
  for (int step = FirstStep; step < step_count - FirstStep; ++step) {
    if (step == no_step) continue;
    const auto rise = hn::Sub(hn::LoadU(d, cells + around.offsets[step / 3 * 3] + step % 3), own);
    const auto slope = hn::Mul(rise, hn::Set(d, around.inverse_lengths[step]));
    const auto where = [&](auto holds, StepSet yes, StepSet no) HWY_ATTR {
      return hn::IfThenElse(hn::RebindMask(sets, holds), yes, no);
    };
    const StepSet bit = hn::Set(sets, 1U << step);
    found.up = where(hn::Gt(slope, steepest), hn::Set(sets, step), found.up);
    found.higher = where(hn::Gt(rise, hn::Zero(d)), hn::Or(found.higher, bit), found.higher);
    found.level = where(hn::Eq(rise, hn::Zero(d)), hn::Or(found.level, bit), found.level);
    steepest = hn::Max(steepest, slope);
  }
  return found;
}

template <int FirstStep>
HWY_INLINE std::size_t find_slopes_from(const Surroundings& around, const float* heights,
                                        std::int64_t first, std::int64_t cells, std::uint8_t* steps,
                                        CriticalCell* critical) {
  const Heights d;
  const StepSets sets;
  constexpr std::int64_t lanes = hn::MaxLanes(Heights());
  std::size_t found = 0;
  for (std::int64_t i = first; i < first + cells; i += lanes) {
    const std::uint64_t selected = bits_of(d, hn::Gt(hn::LoadU(d, heights + i), hn::Zero(d)));
    if (selected == 0) continue;
    auto [up, higher, level] = look_around<FirstStep>(around, heights + i);
    const hn::Rebind<std::uint8_t, Heights> bytes;
    hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(hn::RebindToSigned<Heights>(), up)), bytes,
               steps + i);

    const StepSet joined =
        joined_to(hn::Shl(hn::Set(sets, 1), up), higher, around.all_are_neighbours);
    higher = hn::And(higher, hn::Set(sets, around.neighbours));
    level = hn::And(level, hn::Set(sets, around.neighbours));
    const StepSet to_join =
        hn::Or(higher, hn::And(level, hn::Set(sets, Surroundings::later_steps)));
    const auto is_plain = hn::AndNot(hn::Eq(higher, hn::Zero(sets)),
                                     hn::Eq(hn::AndNot(joined, to_join), hn::Zero(sets)));
    HWY_ALIGN std::uint32_t highers[lanes];
    HWY_ALIGN std::uint32_t levels[lanes];
    hn::Store(higher, sets, highers);
    hn::Store(level, sets, levels);
    for (std::uint64_t rest = selected & ~bits_of(sets, is_plain); rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      critical[found++] = {i + lane, heights[i + lane], highers[lane], levels[lane]};
    }
  }
  return found;
}

std::size_t find_slopes(const Surroundings& around, const float* heights, std::int64_t first,
                        std::int64_t cells, std::uint8_t* steps, CriticalCell* critical) {
  return around.first_step == 0
             ? find_slopes_from<0>(around, heights, first, cells, steps, critical)
             : find_slopes_from<9>(around, heights, first, cells, steps, critical);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(find_slopes);

std::size_t find_slopes(const Surroundings& around, const float* heights, std::int64_t first,
                        std::int64_t cells, std::uint8_t* steps, CriticalCell* critical) {
  return BITGRID_DISPATCH(find_slopes)(around, heights, first, cells, steps, critical);
}

}  // namespace bitgrid::simd
#endif
