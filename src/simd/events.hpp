// Says how the runs of a strip touch those of the strip above, without looking at any one run.
// Included once for each target, after highway.h; hence Highway's toggling guard.
//
// An *event* is a column where a run of either strip starts, or where a contact does. Squeezing out
// the other columns leaves short strings of bits, in which counting starts names the two runs:
//   column         0 1 2 3 4 5 6 7 8 9
//   strip above    a a . b b . . . . .
//   this strip     . x x x . . . y y .       squeezed
//   starts_above   1 0 0 1 0 0 0 0 0 0       1 0 1 0
//   starts         0 1 0 0 0 0 0 1 0 0       0 1 0 1
//   contacts       0 1 0 1 0 0 0 0 0 0       0 1 1 0     x touches a, and then b
#if defined(BITGRID_SIMD_EVENTS) == defined(HWY_TARGET_TOGGLE)
#ifdef BITGRID_SIMD_EVENTS
#undef BITGRID_SIMD_EVENTS
#else
#define BITGRID_SIMD_EVENTS
#endif

#include <hwy/highway.h>

#include <span>

#include "simd/dispatch.hpp"
#include "simd/run_lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// Rows of words here have a zero word before them, and zeros after them up to a multiple of eight.
using Words = hn::CappedTag<uint64_t, 8>;

// The cells on the left of a vector of them.
HWY_INLINE auto left_of(const uint64_t* row) {
  return hn::Or(hn::ShiftLeft<1>(hn::LoadU(Words(), row)),
                hn::ShiftRight<63>(hn::LoadU(Words(), row - 1)));
}

// The same bits, by column or by event.
struct EventBits {
  uint64_t* HWY_RESTRICT starts;
  uint64_t* HWY_RESTRICT starts_above;
  uint64_t* HWY_RESTRICT contacts;
  uint64_t* HWY_RESTRICT tops;  // Of a pair of rows: where a run of the top one starts.
};

struct StripRows {
  const uint64_t* above;  // The row just above the strip.
  const uint64_t* top;
  const uint64_t* bottom;
};

// Fills in all but `starts_above`, marks every event, and lists the words that have one.
template <bool Paired>
HWY_INLINE std::span<const uint32_t> find_events(StripRows rows, size_t words, EventBits columns,
                                                 uint64_t* HWY_RESTRICT events,
                                                 uint32_t* HWY_RESTRICT busy) {
  const Words d;
  uint32_t* end = busy;
  for (size_t first = 0; first < words; first += 8) {
    uint64_t idle = 0;
    for (size_t w = first; w < first + 8; w += hn::Lanes(d)) {
      const auto top = hn::LoadU(d, rows.top + w);
      const auto top_left = left_of(rows.top + w);
      const auto above = hn::LoadU(d, rows.above + w);
      const auto tops = hn::AndNot(top_left, top);
      auto any = hn::Or(tops, hn::LoadU(d, columns.starts_above + w));
      auto starts = tops;
      auto contacts = hn::And(top, above);
      if constexpr (Paired) {
        const auto above_left = left_of(rows.above + w);
        starts = hn::AndNot(hn::Or(top_left, left_of(rows.bottom + w)),
                            hn::Or(top, hn::LoadU(d, rows.bottom + w)));
        contacts = hn::And(hn::Or(tops, hn::AndNot(above_left, above)),
                           hn::And(hn::Or(top, top_left), hn::Or(above, above_left)));
        any = hn::Or(any, hn::Or(starts, contacts));
        hn::StoreU(tops, d, columns.tops + w);
      }
      hn::StoreU(starts, d, columns.starts + w);
      hn::StoreU(contacts, d, columns.contacts + w);
      hn::StoreU(any, d, events + w);
      idle |= bits_of(d, hn::Eq(any, hn::Zero(d))) << (w - first);
    }
    end = list_byte(~idle, first, end);
  }
  return {busy, end};
}

// The bits of each word that `mask` has, side by side.
template <bool InOneStep, size_t Count>
HWY_INLINE std::array<uint64_t, Count> squeezed(std::array<uint64_t, Count> words, uint64_t mask) {
  std::array<uint64_t, Count> kept{};
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
  if constexpr (InOneStep) {
    for (size_t i = 0; i < Count; ++i) kept[i] = _pext_u64(words[i], mask);
    return kept;
  }
#endif
  for (uint64_t next = 1; mask != 0; mask &= mask - 1, next += next) {
    for (size_t i = 0; i < Count; ++i) kept[i] |= (words[i] & mask & -mask) != 0 ? next : 0;
  }
  return kept;
}

template <bool InOneStep, size_t Count>
HWY_INLINE size_t squeeze_words(std::array<const uint64_t*, Count> columns, const uint64_t* events,
                                std::span<const uint32_t> busy, std::array<uint64_t*, Count> out) {
  size_t count = 0;
  for (uint64_t* bits : out) bits[0] = 0;
  for (const size_t w : busy) {
    std::array<uint64_t, Count> words{};
    for (size_t i = 0; i < Count; ++i) words[i] = columns[i][w];
    const uint64_t mask = events[w];
    words = squeezed<InOneStep>(words, mask);
    for (size_t i = 0; i < Count; ++i) {
      out[i][count / 64] |= words[i] << (count % 64);
      out[i][count / 64 + 1] = words[i] >> 1 >> (~count % 64);
    }
    count += std::popcount(mask);
  }
  return count;
}

// Squeezes out the columns that have no event, and returns how many are left.
template <bool Paired>
HWY_INLINE size_t squeeze(EventBits columns, const uint64_t* events, std::span<const uint32_t> busy,
                          EventBits out) {
  constexpr size_t count = Paired ? 4 : 3;
  const auto as_array = []<class Word>(EventBits bits, Word*) {
    const std::array<Word*, 4> all{bits.starts, bits.starts_above, bits.contacts, bits.tops};
    std::array<Word*, count> wanted{};
    std::copy_n(all.begin(), count, wanted.begin());
    return wanted;
  };
  const auto from = as_array(columns, events);
  const auto to = as_array(out, out.starts);
  return extracts_bits_quickly() ? squeeze_words<true>(from, events, busy, to)
                                 : squeeze_words<false>(from, events, busy, to);
}

// In each stretch of events that begins at a head, finds the first wanted one, or else the last.
// Subtracting the head borrows up to there.
//   heads   1 0 0 1 0 0 1
//   wanted  0 1 1 0 0 0 1
//   found   0 1 0 0 0 1 1
class FirstInStretch {
 public:
  // Word by word. `lasts` marks the last event of each stretch.
  HWY_INLINE uint64_t next(uint64_t heads, uint64_t lasts, uint64_t wanted) {
    const uint64_t stops = wanted | lasts;
    const uint64_t borrowed = stops - heads - borrow_;
    borrow_ = (borrowed & ~stops) >> 63;
    return stops & ~borrowed;
  }

 private:
  uint64_t borrow_ = 0;
};

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
