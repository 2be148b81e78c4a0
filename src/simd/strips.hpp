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

template <bool Paired>
class StripLabeller {
 public:
  static constexpr size_t bit_rows = 13;

  // `space` has bit_rows rows of zeros, `stride` words apart.
  HWY_INLINE StripLabeller(uint64_t* space, size_t stride, BandRuns& runs)
      : runs_(runs),
        columns_{space, space + stride, space + 2 * stride, space + 3 * stride},
        squeezed_{space + 4 * stride, space + 5 * stride, space + 6 * stride, space + 7 * stride},
        events_(space + 8 * stride),
        picks_(space + 9 * stride),
        new_tops_(space + 10 * stride),
        new_bottoms_(space + 11 * stride),
        unions_(space + 12 * stride) {
    runs_.strip_space.reserve(1 + lanes)[0] = 0;
  }

  HWY_INLINE void add(StripRows rows, size_t words) {
    std::swap(columns_.starts, columns_.starts_above);
    const auto busy = find_events<Paired>(rows, words, columns_, events_, runs_.lists.data());
    const size_t events = squeeze<Paired>(columns_, events_, busy, squeezed_);
    const size_t above = std::exchange(begin_, end_);
    if (events == 0) return;
    const Fresh fresh = sort_events(events);
    uint32_t* labels = runs_.strip_space.reserve(1 + begin_ + events + lanes, 1 + begin_);
    end_ = begin_ + hand_down(labels + above, events, fresh.tops, labels + 1 + begin_);
    uint32_t* parent = runs_.parents.reserve(labels_ + fresh.all + lanes, labels_);
    for (size_t i = labels_; i < labels_ + fresh.all; i += lanes)
      hn::StoreU(hn::Iota(Numbers(), static_cast<uint32_t>(i)), Numbers(), parent + i);
    labels_ += fresh.all;
    unite(labels + above, labels + begin_, events, parent);
  }

  [[nodiscard]] const uint64_t* starts() const { return columns_.starts; }
  // The labels of the last strip's runs, and of all.
  [[nodiscard]] std::span<uint32_t> last() const { return all().subspan(begin_); }
  [[nodiscard]] std::span<uint32_t> all() const { return {runs_.strip_space.data() + 1, end_}; }
  [[nodiscard]] uint32_t labels() const { return labels_; }

 private:
  struct Fresh {
    uint32_t tops = 0, all = 0;
  };

  // Picks one event of each run: its first contact, if it has one. Labels must rise in reading
  // order, so a run with no cell in the top row gets its own after all the others.
  HWY_INLINE Fresh sort_events(size_t events) {
    // One more head ends the last stretch.
    for (uint64_t* heads : {squeezed_.starts, squeezed_.starts_above}) {
      heads[events / 64] |= uint64_t{1} << (events % 64);
      heads[events / 64 + 1] = 0;
    }
    const auto lasts_of = [](const uint64_t* heads) { return heads[0] >> 1 | heads[1] << 63; };
    FirstInStretch of_run;
    FirstInStretch of_run_above;
    FirstInStretch in_top_row;
    Fresh fresh;
    for (size_t w = 0; w * 64 < events; ++w) {
      const uint64_t starts = squeezed_.starts[w];
      const uint64_t lasts = lasts_of(squeezed_.starts + w);
      const uint64_t contacts = squeezed_.contacts[w];
      const uint64_t picks = picks_[w] = of_run.next(starts, lasts, contacts);
      uint64_t unions = contacts & ~picks;
      uint64_t bottoms = 0;
      if constexpr (Paired) {
        // Two runs of pairs may touch many times.
        unions &= of_run_above.next(squeezed_.starts_above[w], lasts_of(squeezed_.starts_above + w),
                                    contacts);
        bottoms = new_bottoms_[w] =
            in_top_row.next(starts, lasts, squeezed_.tops[w]) & ~squeezed_.tops[w];
      }
      unions_[w] = unions;
      new_tops_[w] = picks & ~contacts & ~bottoms;
      fresh.tops += std::popcount(new_tops_[w]);
      fresh.all += std::popcount(picks & ~contacts);
    }
    return fresh;
  }

  // `above` points before the first label of the strip above. Returns the number of runs.
  HWY_INLINE size_t hand_down(const uint32_t* above, size_t events, uint32_t fresh_tops,
                              uint32_t* out) const {
    const Numbers d;
    const uint32_t* begin = out;
    const auto number = [&](auto labels, size_t fresh, uint32_t& next) HWY_ATTR {
      const auto own = hn::Add(hn::Set(d, next), bits_before(fresh));
      next += std::popcount(fresh);
      return hn::IfThenElse(lanes_of(fresh), own, labels);
    };
    uint32_t next_top = labels_;
    uint32_t next_bottom = labels_ + fresh_tops;
    const uint64_t* starts_above = squeezed_.starts_above;
    const uint64_t* new_tops = new_tops_;
    const uint64_t* new_bottoms = new_bottoms_;
    const uint64_t* all_picks = picks_;
    for (size_t step = 0; step * lanes < events; ++step) {
      const size_t starts = lane_bits(starts_above, step);
      auto labels = shuffled(hn::LoadU(d, above + (starts & 1)), bits_before(starts >> 1));
      above += std::popcount(starts);
      labels = number(labels, lane_bits(new_tops, step), next_top);
      if constexpr (Paired) labels = number(labels, lane_bits(new_bottoms, step), next_bottom);
      const size_t picks = lane_bits(all_picks, step);
      hn::StoreU(shuffled(labels, hn::Load(d, set_bits[picks].data())), d, out);
      out += std::popcount(picks);
    }
    return out - begin;
  }

  // Both point before the first label of their strip.
  HWY_INLINE void unite(const uint32_t* above, const uint32_t* own, size_t events,
                        uint32_t* parent) const {
    for (size_t w = 0; w * 64 < events; ++w) {
      const uint64_t starts = squeezed_.starts[w];
      const uint64_t starts_above = squeezed_.starts_above[w];
      for (uint64_t left = unions_[w]; left != 0; left &= left - 1) {
        const uint64_t so_far = left ^ (left - 1);
        join(parent, above[std::popcount(starts_above & so_far)],
             own[std::popcount(starts & so_far)]);
      }
      above += std::popcount(starts_above);
      own += std::popcount(starts);
    }
  }

  BandRuns& runs_;
  EventBits columns_, squeezed_;
  uint64_t *events_, *picks_, *new_tops_, *new_bottoms_, *unions_;
  size_t begin_ = 0, end_ = 0;  // The last strip's runs.
  uint32_t labels_ = 0;
};

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
