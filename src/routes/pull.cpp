// The push-relabel method, from the targets back. The walks of one phase of flow.cpp block each
// other, so in a volume or between several patches they take up to ten times the searches.
//
// Every target starts a route at once. The loose end of each takes the nearest exit beside it, and
// whichever entry had that exit becomes the loose end. Exits' distances rise as they are taken, and
// are measured afresh now and then.
#include <algorithm>

#include "grid/bits.hpp"
#include "routes/flow.hpp"

namespace bitgrid {

// Returns the entry that is left loose. Until it is fed, its `before` is `terminal`.
std::int64_t Flow::take_exit(std::int64_t exit, std::uint8_t after) {
  const std::int64_t loose = exit + offsets_[links_[exit].after];
  links_[exit].after = after;
  links_[loose].before = terminal;
  return loose;
}

// Takes the nearest exit, and raises its distance to one more than that of the second nearest.
// False if no exit has been reached. Exits are ranked by one key, with no branch:
//   bits 35 to 4   the distance less one, so that `unreached` wraps round to the farthest
//   bits 3 to 0    the way to it
template <Moves Kind, bool Cutting>
[[gnu::always_inline]] inline bool Flow::pull_once(std::int64_t& entry) {
  std::uint64_t least = UINT64_MAX;
  std::uint64_t second = UINT64_MAX;
  const auto consider = [&](std::uint64_t way, bool allowed) {
    const std::uint32_t distance = distance_[entry + offsets_[way]] & -std::uint32_t{allowed};
    const std::uint64_t key = std::uint64_t{distance - 1} << 4 | way;
    second = std::min(second, std::max(key, least));
    least = std::min(least, key);
  };
  consider(terminal, true);
#pragma GCC unroll 8
  for (int d = 0; d < 8; ++d) {
    if (allows(Kind, turned(d, 4))) consider(d, Cutting || keeps_off_corners(entry, d));
  }
  if (least >> 4 == UINT32_MAX) return false;
  const auto way = static_cast<int>(least & 15);
  const std::int64_t exit = entry + offsets_[way];
  distance_[exit] = (second >> 4) + 2 > UINT32_MAX ? unreached : (second >> 4) + 2;
  links_[entry].before = way == terminal ? unused : way;
  entry = take_exit(exit, way == terminal ? unused : turned(way, 4));
  return true;
}

// Each takes one step. Returns those that have neither reached a source nor got stuck.
template <Moves Kind, bool Cutting>
std::span<std::int64_t> Flow::pull_each(std::span<std::int64_t> loose,
                                        std::vector<std::int64_t>& stuck) {
  std::size_t kept = 0;
  for (std::int64_t entry : loose) {
    if (is_source_[entry]) continue;
    if (!pull_once<Kind, Cutting>(entry)) {
      stuck.push_back(entry);
    } else if (!is_source_[entry]) {
      loose[kept++] = entry;
      fetch_around<Kind>(entry);
    }
  }
  return loose.first(kept);
}

// Leaves those that have not reached a source. A step waits for the one before, so a few loose ends
// walk side by side.
void Flow::pull_in_turns(std::vector<std::int64_t>& loose, std::int64_t steps, Pulse& pulse) {
  constexpr int steps_in_a_turn = 16;
  constexpr std::size_t side_by_side = 16;
  std::vector<std::int64_t> stuck;
  for (std::vector<std::int64_t> next; steps > 0 && !loose.empty(); loose.swap(next)) {
    next.clear();
    for (std::size_t first = 0; first < loose.size(); first += side_by_side) {
      auto some = std::span(loose).subspan(first, std::min(side_by_side, loose.size() - first));
      for (int step = 0; step < steps_in_a_turn; ++step) {
        steps -= std::ssize(some);
        pulse.step(std::ssize(some));
        with_moves(
            [&]<Moves Kind, bool Cutting>() { some = pull_each<Kind, Cutting>(some, stuck); });
      }
      next.insert(next.end(), some.begin(), some.end());
    }
  }
  loose.insert(loose.end(), stuck.begin(), stuck.end());
}

void Flow::keep_or_drop(std::int64_t end) {
  const std::int64_t first = start_of(end);
  if (is_source_[first]) return ends_.push_back(end);
  for (std::int64_t index = end; index != first;)
    index += offsets_[std::exchange(links_[index], {unused, unused}).before];
  links_[first] = {unused, unused};
}

void Flow::pull_routes(Pulse& pulse) {
  if (reached_targets().empty()) return;
  std::vector<std::int64_t> loose;
  std::vector<std::int64_t> started = std::exchange(ends_, {});
  while (true) {
    std::erase_if(loose, [&](std::int64_t entry) { return nearest_exit(entry) == unused; });
    for (const std::int64_t target : reached_targets()) {
      distance_[target] = unreached;
      started.push_back(target);
      loose.push_back(take_exit(target, terminal));
    }
    if (loose.empty()) break;
    // About as much work as the measuring took.
    pull_in_turns(loose, reached_ / 2 + 1, pulse);
    measure_distances(pulse);
  }
  // No cell of a route that is dropped can be reached, so the distances still hold.
  for (const std::int64_t end : started) keep_or_drop(end);
}

}  // namespace bitgrid
