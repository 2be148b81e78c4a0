// Gives labels to the runs of a band's strips, a vector of them at a time. A run takes the label of
// the first run that it touches above, or a new one. Only its other contacts need a union.
// Included once for each target, after highway.h; hence Highway's toggling guard.
#if defined(BITGRID_SIMD_STRIPS) == defined(HWY_TARGET_TOGGLE)
#ifdef BITGRID_SIMD_STRIPS
#undef BITGRID_SIMD_STRIPS
#else
#define BITGRID_SIMD_STRIPS
#endif

#include <hwy/highway.h>

#include "simd/events.hpp"
#include "simd/runs.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

struct StripRows {
  const uint64_t* above;  // The row just above the strip.
  const uint64_t* top;
  const uint64_t* bottom;
};

// The strings of a strip's events. `tops` is of a pair alone: where a run of its top row starts.
// Sorting the events gives the last two another use, and fills the spare one.
template <bool Paired>
struct StripStrings {
  static constexpr size_t starts = 0, starts_above = 1, contacts = 2, tops = 3;
  static constexpr size_t count = Paired ? 4 : 3;
  static constexpr size_t new_tops = contacts, new_bottoms = tops, picks = count;
};

// Gives new runs the labels that follow. `Next` is such a label, or points to one.
template <bool Paired, class Next>
struct NewLabels {
  Next next_top, next_bottom;

  static HWY_INLINE auto number(hn::Vec<Numbers> labels, size_t fresh, Next& next) {
    auto own = bits_before(fresh);
    if constexpr (std::is_pointer_v<Next>) {
      own = shuffled(hn::LoadU(Numbers(), next), own);
    } else {
      own = hn::Add(hn::Set(Numbers(), next), own);
    }
    next += std::popcount(fresh);
    return hn::IfThenElse(lanes_of(fresh), own, labels);
  }

  template <class Bits>
  HWY_INLINE auto operator()(hn::Vec<Numbers> labels, const Bits& bits) {
    labels = number(labels, bits(StripStrings<Paired>::new_tops), next_top);
    if constexpr (Paired)
      labels = number(labels, bits(StripStrings<Paired>::new_bottoms), next_bottom);
    return labels;
  }
};

template <bool Paired>
class StripLabeller {
  using Strings = StripStrings<Paired>;

 public:
  static constexpr size_t room(size_t words) {
    return Events<Strings::count>::room(words) + 2 * padded(words);
  }

  // It takes room() words of `space`.
  HWY_INLINE StripLabeller(uint64_t* space, size_t words, BandRuns& runs)
      : runs_(runs),
        starts_(space),
        unions_(space + padded(words)),
        events_(space + 2 * padded(words), words) {
    std::fill_n(starts_, padded(words), 0);
    for (auto& labels : runs_.strip_labels) labels.reserve(1 + lanes)[0] = 0;
  }

  // Returns the labels of its runs.
  HWY_INLINE std::span<const uint32_t> add(StripRows rows, bool logs) {
    find_events(rows);
    if (events_.count() == 0) return {};
    const Fresh fresh = sort_events();
    if (logs) write_log(fresh);
    const uint32_t* above = runs_.strip_labels[turn_].data();
    uint32_t* own = runs_.strip_labels[turn_ ^= 1].reserve(1 + events_.count() + lanes);
    const size_t count = hand_down<Strings::starts_above, Strings::picks>(
        events_.squeezed(), above, own + 1,
        NewLabels<Paired, uint32_t>{labels_, labels_ + fresh.tops});
    uint32_t* parent = runs_.parents.reserve(labels_ + fresh.all + lanes, labels_);
    for (size_t i = labels_, end = i + fresh.all; i < end; i += lanes)
      hn::StoreU(numbers_from(i), Numbers(), parent + i);
    labels_ += fresh.all;
    if (fresh.unions != 0) unite(above, own, parent);
    has_united_ = has_united_ || fresh.unions != 0;
    return {own + 1, count};
  }

  // After add(): gives each run of the pair's rows the label of the strip's run that holds it.
  HWY_INLINE void label_rows(StripRows rows, uint32_t* top, uint32_t* bottom) {
    Events<3> events = events_.template in_same_room<3>();
    events.find([=, strip = starts_](size_t w, const auto& put) HWY_ATTR {
      const auto upper = hn::AndNot(left_of(rows.top + w), hn::LoadU(Words(), rows.top + w));
      const auto lower = hn::AndNot(left_of(rows.bottom + w), hn::LoadU(Words(), rows.bottom + w));
      put(0, hn::LoadU(Words(), strip + w));
      put(1, upper);
      put(2, lower);
      return hn::Or(upper, lower);
    });
    const auto unchanged = [](auto labels, const auto&) HWY_ATTR { return labels; };
    const uint32_t* own = runs_.strip_labels[turn_].data();
    if (top != nullptr) hand_down<0, 1>(events.squeezed(), own, top, unchanged);
    if (bottom != nullptr) hand_down<0, 2>(events.squeezed(), own, bottom, unchanged);
  }

  [[nodiscard]] uint32_t labels() const { return labels_; }
  [[nodiscard]] std::span<const uint64_t> log() const { return {runs_.log_space.data(), logged_}; }
  [[nodiscard]] bool has_united() const { return has_united_; }

 private:
  struct Fresh {
    uint32_t tops = 0, all = 0;
    uint64_t unions = 0;  // Not zero if there are any.
  };

  HWY_INLINE void find_events(StripRows rows) {
    events_.find([=, last_starts = starts_](size_t w, const auto& put) HWY_ATTR {
      const Words d;
      const auto top = hn::LoadU(d, rows.top + w);
      const auto top_left = left_of(rows.top + w);
      const auto above = hn::LoadU(d, rows.above + w);
      auto events = hn::LoadU(d, last_starts + w);
      put(Strings::starts_above, events);
      auto own = hn::AndNot(top_left, top);
      auto touching = hn::And(top, above);
      if constexpr (Paired) {
        const auto above_left = left_of(rows.above + w);
        auto upper = own;
        own = hn::AndNot(hn::Or(top_left, left_of(rows.bottom + w)),
                         hn::Or(top, hn::LoadU(d, rows.bottom + w)));
        // A contact begins where a run of one row starts at a cell of the other, or just after it.
        touching = hn::And(hn::Or(upper, hn::AndNot(above_left, above)),
                           hn::And(hn::Or(top, top_left), hn::Or(above, above_left)));
        // The same two runs may touch many times, and once in a word says as much.
        touching = firsts_in_word(hn::Or(own, events), touching);
        upper = firsts_in_word(own, upper);
        events = hn::Or(events, hn::Or(upper, touching));
        put(Strings::tops, upper);
      }
      hn::StoreU(own, d, last_starts + w);
      put(Strings::starts, own);
      put(Strings::contacts, touching);
      return hn::Or(events, own);
    });
  }

  // Picks one event of each run: its first contact, if it has one. Labels must rise in reading
  // order, so a run with no cell in the top row gets its own after all the others.
  HWY_INLINE Fresh sort_events() {
    const size_t count = events_.count();
    // One more head ends the last stretch.
    events_.at(count / 64)[Strings::starts] |= uint64_t{1} << (count % 64);
    events_.at(count / 64 + 1)[Strings::starts] = 0;
    FirstInStretch first_contact;
    FirstInStretch first_top;
    Fresh fresh;
    for (size_t w = 0; w * 64 < count; ++w) {
      uint64_t* bits = events_.at(w);
      const uint64_t heads = bits[Strings::starts];
      const uint64_t lasts = heads >> 1 | events_.at(w + 1)[Strings::starts] << 63;
      const uint64_t picked = bits[Strings::picks] =
          first_contact.next(heads, lasts, bits[Strings::contacts]);
      const uint64_t apart = picked & ~bits[Strings::contacts];
      fresh.unions |= unions_[w] = bits[Strings::contacts] & ~picked;
      bits[Strings::new_tops] = apart;
      if constexpr (Paired) {
        bits[Strings::new_bottoms] =
            first_top.next(heads, lasts, bits[Strings::tops]) & ~bits[Strings::tops];
        bits[Strings::new_tops] &= ~bits[Strings::new_bottoms];
      }
      fresh.tops += std::popcount(bits[Strings::new_tops]);
      fresh.all += std::popcount(apart);
    }
    return fresh;
  }

  HWY_INLINE void write_log(Fresh fresh) {
    const auto events = events_.squeezed();
    uint64_t* out = runs_.log_space.reserve(logged_ + 2 + events.words(), logged_) + logged_;
    out[0] = events.count;
    out[1] = uint64_t{fresh.tops} << 32 | fresh.all;
    std::copy_n(events.bits, events.words(), out + 2);
    logged_ += 2 + events.words();
  }

  // Both point before the first label of their strip.
  HWY_NOINLINE void unite(const uint32_t* above, const uint32_t* own, uint32_t* parent) const {
    for (size_t w = 0, count = events_.count(); w * 64 < count; ++w) {
      const uint64_t own_starts = events_.at(w)[Strings::starts];
      const uint64_t other_starts = events_.at(w)[Strings::starts_above];
      for (uint64_t left = unions_[w]; left != 0; left &= left - 1) {
        const uint64_t so_far = left ^ (left - 1);
        join(parent, above[std::popcount(other_starts & so_far)],
             own[std::popcount(own_starts & so_far)]);
      }
      above += std::popcount(other_starts);
      own += std::popcount(own_starts);
    }
  }

  BandRuns& runs_;
  uint64_t *starts_, *unions_;
  Events<Strings::count> events_;
  size_t turn_ = 0, logged_ = 0;
  uint32_t labels_ = 0;
  bool has_united_ = false;
};

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
