#include "simd/spread.hpp"

#include <cfloat>
#include <cstring>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/spread.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/masks.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using std::int64_t;
using std::size_t;
using std::uint32_t;

constexpr size_t ahead = 32;  // How many cells early memory is fetched.

// A bit for each of the first `Steps` steps that leads to a set bit.
template <int Steps>
HWY_INLINE uint32_t around(const Spread& spread, const std::uint8_t* bits, int64_t bit) {
  uint32_t found = 0;
  for (int step = 0; step < Steps; step += 3) {
    const int64_t first = bit + spread.offsets[step].bit;
    uint32_t some = 0;
    std::memcpy(&some, bits + (first >> 3), sizeof some);
    found |= (some >> (first & 7) & 7) << step;
  }
  return found;
}

template <int Steps>
HWY_INLINE uint32_t steps_from(const Spread& spread, int64_t bit) {
  uint32_t open = around<Steps>(spread, spread.open, bit);
  if (spread.cuts_corners) return open & spread.moves;
  // Along each axis in turn, a step needs the one that stays in the middle of that axis.
  const auto through = [&](uint32_t middle, int apart) {
    middle &= open;
    open &= middle | middle << apart | middle >> apart;
  };
  through(0222222222, 1);                           // The middle column,
  through(0070070070, 3);                           // row
  if (Steps == step_count) through(0000777000, 9);  // and plane.
  return open & spread.moves;
}

// Cells go in groups through three loops, none of which has a branch that is hard to foretell:
// finding their steps and fetching, comparing with vectors, and queueing what came out nearer.
// `Cost` is the type of the cells' costs, or void.
template <class Cost, int Steps>
class Expander {
 public:
  // NOLINTNEXTLINE(*-member-init)
  explicit Expander(Spread& spread)
      : spread_(spread),
        lengths_(spread.lengths.data()),
        margin_(spread.offsets[Steps - 1].cell + 3),
        inner_cells_(std::max<int64_t>(std::ssize(spread.lengths) - 2 * margin_, 0)),
        has_estimate_(Steps < step_count && spread.estimate.is_given()),
        has_diagonals_(std::popcount(spread.moves) > (Steps == step_count ? 6 : 4)) {
    if constexpr (std::is_same_v<Cost, float>) costs_ = spread.costs.floats;
    if constexpr (std::is_same_v<Cost, double>) costs_ = spread.costs.doubles;
  }

  HWY_INLINE void expand(std::span<const Reached> cells) {
    std::array<StepBits, ahead> steps;  // NOLINT(*-member-init): written before it is read.
    for (size_t i = 0; i < std::min(ahead, cells.size()); ++i) steps[i] = fetch(cells[i]);
    for (size_t first = 0; first < cells.size(); first += ahead) {
      const size_t count = std::min(ahead, cells.size() - first);
      std::array<StepBits, ahead> better{};
      for (size_t i = 0; i < count; ++i) {
        better[i] = improving(cells[first + i], steps[i], &offered_[i * bits_of_a_cell]);
        if (has_estimate_) estimate_around(cells[first + i], &estimates_[i * bits_of_a_cell]);
        if (first + i + ahead < cells.size()) steps[i] = fetch(cells[first + i + ahead]);
      }
      for (size_t i = 0; i < count; i += 64 / bits_of_a_cell) {
        std::uint64_t word = 0;
        std::memcpy(&word, &better[i], sizeof word);
        for (; word != 0; word &= word - 1) {
          const unsigned bit = std::countr_zero(word);
          offer(cells[first + i + bit / bits_of_a_cell], bit % bits_of_a_cell,
                i * bits_of_a_cell + bit);
        }
      }
    }
  }

 private:
  static constexpr bool has_costs = !std::is_void_v<Cost>;
  using StepBits = std::conditional_t<Steps == step_count, uint32_t, std::uint16_t>;
  static constexpr unsigned bits_of_a_cell = 8 * sizeof(StepBits);
  using Tag = hn::CappedTag<double, 4>;

  // Whether vectors at its neighbours stay within the arrays.
  [[nodiscard]] HWY_INLINE bool is_inner(int64_t cell) const {
    return static_cast<std::uint64_t>(cell - margin_) < inner_cells_;
  }

  // The first cell of a row of three. In a volume, memory is what it waits for, so if no step goes
  // there, this is the cell itself, which is at hand.
  [[nodiscard]] HWY_INLINE int64_t row_of(int64_t cell, uint32_t steps, int first) const {
    const bool needed = Steps < step_count || (steps >> first & 7) != 0;
    return cell + (spread_.offsets[first].cell & -static_cast<int64_t>(needed));
  }

  [[nodiscard]] HWY_INLINE double cost_at(int64_t cell) const {
    if constexpr (has_costs) return costs_[cell];
    return 1;
  }

  [[nodiscard]] HWY_INLINE auto costs_from(Tag d, int64_t cell) const {
    if constexpr (std::is_same_v<Cost, float>) {
      return hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, Tag>(), costs_ + cell));
    } else if constexpr (has_costs) {
      return hn::LoadU(d, costs_ + cell);
    } else {
      return hn::Set(d, 1);
    }
  }

  // Returns the steps that are worth trying. Without costs, no settled cell comes nearer.
  [[nodiscard]] HWY_INLINE StepBits fetch(Reached at) const {
    uint32_t steps = spread_.moves;
    if (!has_costs) steps &= around<Steps>(spread_, spread_.unsettled, at.bit);
    if (has_costs || (has_diagonals_ && !spread_.cuts_corners))
      steps &= steps_from<Steps>(spread_, at.bit);
    if (!is_inner(at.cell)) return steps;
    if (Steps == step_count) __builtin_prefetch(lengths_ + at.cell);
    for (int step = 0; step < Steps; step += 3) {
      const int64_t row = row_of(at.cell, steps, step);
      __builtin_prefetch(lengths_ + row);
      __builtin_prefetch(lengths_ + row + 3);
      if constexpr (has_costs) {
        __builtin_prefetch(costs_ + row);
        __builtin_prefetch(costs_ + row + 3);
      }
    }
    return steps;
  }

  // Writes the length after each step, and returns the steps that would bring a cell nearer than it
  // is. Each row of three takes one vector.
  [[nodiscard]] HWY_INLINE StepBits improving(Reached from, uint32_t steps, double* offered) const {
    const double* const halves = spread_.half_steps_from(from.bit);
    if (!has_costs && !has_diagonals_) {
      const double length = spread_.coded(lengths_[from.cell]);
      for (const int step : straight_steps) offered[step] = length + 2 * halves[step];
      return steps;
    }
    if (!is_inner(from.cell)) {
      for (uint32_t rest = steps; rest != 0; rest &= rest - 1) {
        const int step = std::countr_zero(rest);
        const double cost = cost_at(from.cell) + cost_at(from.cell + spread_.offsets[step].cell);
        offered[step] = spread_.coded(lengths_[from.cell]) + cost * halves[step];
      }
      return steps;
    }
    const Tag d;
    const auto untouched = hn::Set(d, spread_.untouched);
    const auto length = hn::Xor(hn::Set(d, lengths_[from.cell]), untouched);
    const auto own = hn::Set(d, cost_at(from.cell));
    uint32_t better = 0;
    for (int step = 0; step < Steps; step += 3) {
      const int64_t row = row_of(from.cell, steps, step);
      uint32_t three = 0;
      for (int64_t i = 0; i < 3; i += hn::Lanes(d)) {
        const auto known = hn::Xor(hn::LoadU(d, lengths_ + row + i), untouched);
        const auto cost =
            hn::Mul(hn::Add(own, costs_from(d, row + i)), hn::LoadU(d, halves + step + i));
        const auto sum = hn::Add(length, cost);
        hn::StoreU(sum, d, offered + step + i);
        three |= bits_of(d, hn::Lt(sum, known)) << i;
      }
      better |= (three & 7) << step;
    }
    return steps & better;
  }

  // Estimate::from() for each step of a flat grid.
  HWY_INLINE void estimate_around(Reached from, double* estimates) const {
    const Tag d;
    const Estimate& to = spread_.estimate;
    const auto beyond = [&](auto at, double low, double high) {
      return hn::Max(hn::Max(hn::Sub(hn::Set(d, low), at), hn::Sub(at, hn::Set(d, high))),
                     hn::Zero(d));
    };
    const int64_t row = spread_.row_of(from.bit);
    const auto col = hn::Set(d, static_cast<double>(from.bit - row * spread_.row_bits));
    for (int64_t r = 0; r < 3; ++r) {
      const auto rows = beyond(hn::Set(d, static_cast<double>(row + r - 1)), to.top, to.bottom);
      for (int64_t i = 0; i < 3; i += hn::Lanes(d)) {
        const auto cols =
            beyond(hn::Add(col, hn::Iota(d, static_cast<double>(i - 1))), to.left, to.right);
        const auto straight =
            hn::Add(hn::Mul(rows, hn::Set(d, to.down)), hn::Mul(cols, hn::Set(d, to.across)));
        const auto saved = hn::Mul(hn::Min(rows, cols), hn::Set(d, to.saved_by_diagonal));
        hn::StoreU(hn::Sub(straight, saved), d, estimates + 3 * r + i);
      }
    }
  }

  // Lengths are compared as whole numbers, which keeps their order and takes no branch.
  HWY_INLINE void offer(Reached from, unsigned step, size_t slot) {
    const double offered = offered_[slot];
    const Reached next{from.cell + spread_.offsets[step].cell,
                       from.bit + spread_.offsets[step].bit};
    const auto untouched = std::bit_cast<int64_t>(spread_.untouched);
    const int64_t known = std::bit_cast<int64_t>(lengths_[next.cell]) ^ untouched;
    const bool is_nearer = std::bit_cast<int64_t>(offered) < known;
    lengths_[next.cell] =
        std::bit_cast<double>(HWY_MIN(std::bit_cast<int64_t>(offered), known) ^ untouched);
    const double key = has_estimate_ ? HWY_MIN(offered + estimates_[slot], DBL_MAX) : offered;
    const double place = spread_.queue.place_of(key);
    if (spread_.queue.is_in_ring(place)) [[likely]] {
      spread_.queue.add_to_ring(place, next, is_nearer);
    } else if (is_nearer) {
      spread_.unsettled[next.bit >> 3] |= 1U << (next.bit & 7);
      spread_.queue.add(key, next);
    }
  }

  Spread& spread_;
  double* lengths_;
  const Cost* costs_ = nullptr;
  int64_t margin_;
  std::uint64_t inner_cells_;
  bool has_estimate_, has_diagonals_;
  // For each step from each cell of a group. They are written before they are read.
  std::array<double, ahead * bits_of_a_cell> offered_, estimates_;
};

template <int Steps>
HWY_INLINE void expand_by_costs(Spread& spread, std::span<const Reached> cells) {
  if (spread.costs.floats != nullptr) return Expander<float, Steps>(spread).expand(cells);
  Expander<double, Steps>(spread).expand(cells);
}

void expand(Spread& spread, std::span<const Reached> cells) {
  if (spread.is_flat) return expand_by_costs<9>(spread, cells);
  if (spread.costs.is_given()) return expand_by_costs<step_count>(spread, cells);
  Expander<void, step_count>(spread).expand(cells);
}

void mark_settled(Spread& spread, std::vector<Reached>& all) {
  const std::span cells(all);
  std::uint8_t* const unsettled = spread.unsettled;
  const bool is_flat = spread.is_flat;
  size_t fresh = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (!is_flat) {
      const int64_t soon = cells[HWY_MIN(i + ahead, cells.size() - 1)].bit;
      for (const int step : middles_of_planes)
        __builtin_prefetch(unsettled + ((soon + spread.offsets[step].bit) >> 3));
    }
    const Reached at = cells[i];
    std::uint8_t& bits = unsettled[at.bit >> 3];
    cells[fresh] = at;
    fresh += bits >> (at.bit & 7) & 1;
    bits &= ~(1U << (at.bit & 7));
  }
  all.resize(fresh);
}

uint32_t steps_from_cell(const Spread& spread, int64_t bit) {
  return spread.is_flat ? steps_from<9>(spread, bit) : steps_from<step_count>(spread, bit);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(expand);
HWY_EXPORT(mark_settled);
HWY_EXPORT(steps_from_cell);

void expand(Spread& spread, std::span<const Reached> cells) {
  BITGRID_DISPATCH(expand)(spread, cells);
}

void mark_settled(Spread& spread, std::vector<Reached>& cells) {
  BITGRID_DISPATCH(mark_settled)(spread, cells);
}

std::uint32_t Spread::steps_from(std::int64_t bit) const {
  return BITGRID_DISPATCH(steps_from_cell)(*this, bit);
}

}  // namespace bitgrid::simd
#endif
