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

#include <utility>

#include "simd/dispatch.hpp"
#include "simd/run_lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// The cells on the left of a vector of them. Rows of words here have a zero word before them, and
// zeros after them up to a multiple of eight.
HWY_INLINE auto left_of(const uint64_t* row) {
  return hn::Or(hn::ShiftLeft<1>(hn::LoadU(Words(), row)),
                hn::ShiftRight<63>(hn::LoadU(Words(), row - 1)));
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

// The same for the wanted bits alone, in each word apart.
HWY_INLINE auto firsts_in_word(hn::Vec<Words> heads, hn::Vec<Words> wanted) {
  const auto stops = hn::Or(wanted, hn::ShiftRight<1>(heads));
  return hn::AndNot(hn::Sub(stops, hn::Or(heads, hn::Set(Words(), 1))), wanted);
}

// For each 64 events: a word of each string, and a spare one.
template <size_t Strings>
struct Squeezed {
  const uint64_t* bits;
  size_t count;

  [[nodiscard]] size_t words() const { return (count + 63) / 64 * (Strings + 1); }
};

// Strings of bits that share their events, first by column and then squeezed.
template <size_t Strings>
class Events {
 public:
  // In words, for rows of so many.
  static constexpr size_t room(size_t words) { return 2 * half_room(words) + words / 64 + 1; }

  HWY_INLINE Events(uint64_t* space, size_t words)
      : columns_(space),
        squeezed_(space + half_room(words)),
        nonzero_words_(space + 2 * half_room(words)),
        words_(words) {}

  // fill(w, put) calls put(string, vector) for the vector of words at w, and returns its events.
  template <class Fill>
  HWY_INLINE void find(const Fill& fill) {
    const auto events_at = [&, columns = columns_](size_t w) HWY_ATTR {
      const auto put = [&](size_t string, hn::Vec<Words> bits) HWY_ATTR {
        hn::StoreU(bits, Words(), columns + place_of(w) + 8 * string);
      };
      const auto events = fill(w, put);
      put(Strings, events);
      return events;
    };
    for (size_t first = 0, words = words_; first < words; first += 64)
      nonzero_words_[first / 64] = nonzero_among(first, words, events_at);
    count_ = extracts_bits_quickly() ? squeeze<true>() : squeeze<false>();
  }

  template <size_t Fewer>
  [[nodiscard]] Events<Fewer> in_same_room() const {
    return {columns_, words_};
  }

  [[nodiscard]] size_t count() const { return count_; }
  [[nodiscard]] Squeezed<Strings> squeezed() const { return {squeezed_, count_}; }

  // The strings of 64 events, and a spare word after them. One more such set follows the last.
  [[nodiscard]] uint64_t* at(size_t word) const { return squeezed_ + (Strings + 1) * word; }

 private:
  // By column, eight words of each string follow each other, and then those that mark the events.
  static constexpr size_t place_of(size_t w) { return w + w / 8 * 8 * Strings; }
  static constexpr size_t half_room(size_t words) { return place_of(words / 8 * 8 + 16); }

  template <bool InOneStep>
  [[nodiscard]] HWY_NOINLINE size_t squeeze() const {
    uint64_t* HWY_RESTRICT out = squeezed_;
    std::array<uint64_t, Strings> held{};
    size_t count = 0;
    for (size_t first = 0; first < words_; first += 64) {
      const uint64_t* HWY_RESTRICT some = columns_ + place_of(first);
      for (uint64_t nonzero = nonzero_words_[first / 64]; nonzero != 0; nonzero &= nonzero - 1) {
        const uint64_t* columns = some + place_of(lowest_bit(nonzero));
        const uint64_t events = columns[8 * Strings];
        const std::array<uint64_t, Strings> bits = bits_at<InOneStep>(columns, events);
        for (size_t i = 0; i < Strings; ++i) held[i] |= bits[i] << count;
        const size_t before = std::exchange(count, count + std::popcount(events));
        if (HWY_LIKELY(count < 64)) continue;
        count -= 64;
        for (size_t i = 0; i < Strings; ++i)
          out[i] = std::exchange(held[i], bits[i] >> 1 >> (63 - before));
        out += Strings + 1;
      }
    }
    for (size_t i = 0; i < Strings; ++i) out[i] = held[i];
    return (out - squeezed_) / (Strings + 1) * 64 + count;
  }

  template <bool InOneStep>
  static HWY_INLINE auto bits_at(const uint64_t* columns, uint64_t events) {
    std::array<uint64_t, Strings> bits{};
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
    if constexpr (InOneStep) {
      for (size_t i = 0; i < Strings; ++i) bits[i] = _pext_u64(columns[8 * i], events);
      return bits;
    }
#endif
    for (uint64_t next = 1; events != 0; events &= events - 1, next += next) {
      for (size_t i = 0; i < Strings; ++i)
        bits[i] |= (columns[8 * i] & events & -events) != 0 ? next : 0;
    }
    return bits;
  }

  uint64_t *columns_, *squeezed_, *nonzero_words_;
  size_t words_;
  size_t count_ = 0;
};

// Writes, for each picked event, the label of the last run to start by then; `from` points before
// the first run's. change(labels, bits_of_string) may change a vector of them first. Returns the
// number that it picked.
template <size_t Starts, size_t Picks, size_t Strings, class Change>
HWY_NOINLINE size_t hand_down(Squeezed<Strings> events, const uint32_t* from, uint32_t* out,
                              Change change) {
  const Numbers d;
  const uint32_t* begin = out;
  const uint64_t* strings = events.bits;
  const auto step = [&](size_t vector) HWY_ATTR {
    const auto bits = [&](size_t string) HWY_ATTR { return lane_bits(strings + string, vector); };
    const size_t starts = bits(Starts);
    const size_t picks = bits(Picks);
    const auto labels = shuffled(hn::LoadU(d, from + (starts & 1)), bits_before(starts >> 1));
    hn::StoreU(shuffled(change(labels, bits), hn::Load(d, set_bits[picks].data())), d, out);
    from += std::popcount(starts);
    out += std::popcount(picks);
  };
  // It goes on to a multiple of 32 events, so that the loop's end is easier to foresee.
  for (size_t left = (events.count + 31) / 32; left != 0; --left, strings += Strings + 1) {
#pragma GCC unroll 4
    for (size_t vector = 0; vector < 32 / lanes; ++vector) step(vector);
    if (--left == 0) break;
#pragma GCC unroll 4
    for (size_t vector = 32 / lanes; vector < 64 / lanes; ++vector) step(vector);
  }
  return out - begin;
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
