// Hands final labels down a band's strips, as the first labels were. That is quicker than to keep
// a number for each run, since it all stays in the cache.
#include "simd/dispatch.hpp"
#include "simd/paint.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/relabel.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/strips.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// The final label in place of each first one.
HWY_INLINE const uint32_t* by_first_label(const StripLog& log, const uint32_t* of_piece,
                                          Scratch<uint32_t>& space) {
  if (log.joined.empty()) return of_piece;
  const Numbers d;
  uint32_t* labels = space.reserve(64 * log.joined.size() + lanes);
  const uint32_t* next = of_piece;
  const uint32_t* piece = log.joined_pieces.data();
  for (size_t w = 0; w < log.joined.size(); ++w) {
    const uint64_t roots = ~log.joined[w];
    for (size_t i = 0; i < 64 && 64 * w + i < log.labels; i += lanes) {
      const size_t own = roots >> i & all_lanes;
      hn::StoreU(shuffled(hn::LoadU(d, next), bits_before(own)), d, labels + 64 * w + i);
      next += std::popcount(own);
    }
    for (uint64_t left = ~roots; left != 0; left &= left - 1)
      labels[64 * w + lowest_bit(left)] = of_piece[*piece++];
  }
  return labels;
}

template <bool Paired>
HWY_INLINE void relabel_strips(const StripLog& log, const uint32_t* fresh, uint32_t* out) {
  using Strings = StripStrings<Paired>;
  const uint32_t* above = out;
  for (std::span<const uint64_t> rest = log.strips; !rest.empty();) {
    const Squeezed<Strings::count> events{rest.data() + 2, static_cast<size_t>(rest[0])};
    const NewLabels<Paired, const uint32_t*> news{fresh, fresh + (rest[1] >> 32)};
    const size_t runs =
        hand_down<Strings::starts_above, Strings::picks>(events, above - 1, out, news);
    above = std::exchange(out, out + runs);
    fresh += static_cast<uint32_t>(rest[1]);
    rest = rest.subspan(2 + events.words());
  }
}

void relabel(const StripLog& log, const uint32_t* of_piece, Scratch<uint32_t>& space,
             uint32_t* out) {
  const uint32_t* fresh = by_first_label(log, of_piece, space);
  log.paired ? relabel_strips<true>(log, fresh, out) : relabel_strips<false>(log, fresh, out);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(relabel);

void relabel(const StripLog& log, const std::uint32_t* of_piece, Scratch<std::uint32_t>& space,
             std::uint32_t* out) {
  BITGRID_DISPATCH(relabel)(log, of_piece, space, out);
}

}  // namespace bitgrid::simd
#endif
