// A breadth-first search of the residual graph, from the sources. It has no branch to mispredict.
#include <algorithm>

#include "grid/bits.hpp"
#include "routes/flow.hpp"

namespace bitgrid {

template <Moves Kind, bool Cutting>
class Flow::Search {
 public:
  explicit Search(Flow& flow)
      : flow_(flow),
        distances_(flow.distance_.data()),
        links_(flow.links_.data()),
        offsets_(flow.offsets_) {}

  // Returns the number of exits that it reached.
  std::int64_t run(Pulse& pulse) {
    constexpr std::size_t exits_at_once = 1 << 12;
    std::vector<std::int64_t> front;
    std::vector<std::int64_t> next(flow_.sources_.count() + 1);
    std::int64_t* end = next.data();
    for_each_cell(flow_.sources_,
                  [&](Cell cell) { end = take(enter(flow_.index_of(cell), true), 1, end); });
    std::size_t count = end - next.data();
    std::int64_t reached = 0;
    for (std::uint32_t distance = 2; count != 0; distance += distance != UINT32_MAX ? 1 : 0) {
      std::swap(front, next);
      reached += static_cast<std::int64_t>(count);
      for (std::span rest(front.data(), std::exchange(count, 0)); !rest.empty();) {
        const std::span exits = rest.first(std::min(rest.size(), exits_at_once));
        rest = rest.subspan(exits.size());
        if (const std::size_t most = count + 9 * exits.size(); next.size() <= most)
          next.resize(most + most / 4 + 1);
        count = spread(exits, distance, next.data() + count) - next.data();
        pulse.step(std::ssize(exits));
      }
    }
    return reached;
  }

 private:
  struct Step {
    std::int64_t exit;
    bool is_new;
  };

  [[nodiscard]] Step enter(std::int64_t entry, bool allowed) const {
    const std::uint8_t before = links_[entry].before;
    const std::int64_t exit = entry + offsets_[before];
    const std::uint32_t barred = (allowed ? 0 : 1) | (before <= unused ? 0 : 1);
    return {exit, (distances_[exit] | barred) == unreached};
  }

  // Lists the exit at `end` if it is new, and returns the list's end.
  std::int64_t* take(Step step, std::uint32_t distance, std::int64_t* end) const {
    distances_[step.exit] |= distance & -static_cast<std::uint32_t>(step.is_new);
    *end = step.exit;
    return end + (step.is_new ? 1 : 0);
  }

  // No two entries lead to one exit, so all of a cell's steps can be read before any is taken.
  std::int64_t* spread(std::span<const std::int64_t> exits, std::uint32_t distance,
                       std::int64_t* end) const {
    constexpr std::size_t ahead = 16;
    for (std::size_t i = 0; i < exits.size(); ++i) {
      flow_.fetch_around<Kind>(exits[std::min(i + ahead, exits.size() - 1)]);
      const std::int64_t exit = exits[i];
      const Step own = enter(exit, true);
      std::array<Step, 8> steps{};
#pragma GCC unroll 8
      for (int d = 0; d < 8; ++d) {
        if (allows(Kind, d))
          steps[d] = enter(exit + offsets_[d], Cutting || flow_.keeps_off_corners(exit, d));
      }
      end = take(own, distance, end);
#pragma GCC unroll 8
      for (int d = 0; d < 8; ++d) {
        if (allows(Kind, d)) end = take(steps[d], distance, end);
      }
    }
    return end;
  }

  const Flow& flow_;
  std::uint32_t* distances_;
  const Links* links_;
  std::array<std::int64_t, 16> offsets_;
};

void Flow::measure_distances(Pulse& pulse) {
  std::ranges::fill(distance_, unreached);
  with_moves(
      [&]<Moves Kind, bool Cutting>() { reached_ = Search<Kind, Cutting>(*this).run(pulse); });
}

}  // namespace bitgrid
