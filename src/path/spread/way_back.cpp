// Finds a path again from the lengths alone, so the search need not note where each cell came from.
#include "path/spread/search.hpp"

namespace bitgrid {

SpreadSearch::StepsBack SpreadSearch::steps_back(Reached at) const {
  const double* const halves = spread_.half_steps_from(at.bit);
  const double length = length_at(at.cell);
  StepsBack back;
  for (std::uint32_t steps = spread_.steps_from(at.bit); steps != 0; steps &= steps - 1) {
    const int step = std::countr_zero(steps);
    const std::int64_t other = after(at, step).cell;
    const double cost = (spread_.costs.at(other) + spread_.costs.at(at.cell)) * halves[step];
    if (length_at(other) + cost == length)
      (length_at(other) < length ? back.down : back.level) |= 1U << step;
  }
  return back;
}

bool SpreadSearch::is_start(Reached at) const {
  return length_at(at.cell) == 0 && std::ranges::binary_search(starts_, cell_at(at));
}

// Where steps cost nothing, lengths are equal and show no direction. This searches breadth first
// for a start or a way down, and gives the cells on the way there. `came` holds the step by which
// each was entered, plus one. No path comes to one plateau twice, so it need not be cleared.
std::vector<Cell> SpreadSearch::way_off_plateau(Reached from, Buffer<std::uint8_t>& came,
                                                Pulse& pulse) const {
  // Straight steps go first, so that the way does not zigzag.
  std::uint32_t straight = 0;
  for (const int step : simd::straight_steps) straight |= 1U << step;
  if (spread_.is_flat)
    straight = straight >> simd::steps_in_a_plane & low_bits(simd::steps_in_a_plane);
  std::deque<Reached> waiting{from};
  for (;; waiting.pop_front(), pulse.step()) {
    const Reached at = waiting.at(0);
    const auto [down, level] = steps_back(at);
    if (down != 0 || is_start(at)) break;
    for (std::uint32_t steps : {level & straight, level & ~straight}) {
      for (; steps != 0; steps &= steps - 1) {
        const int step = std::countr_zero(steps);
        const Reached next = after(at, step);
        if (came[next.cell] != 0) continue;
        came[next.cell] = static_cast<std::uint8_t>(step + 1);
        waiting.push_back(next);
      }
    }
  }
  // Steps are numbered so that the opposite of step s is step_count() - (s + 1).
  std::vector<Cell> way;
  for (Reached at = waiting.front(); at.cell != from.cell;
       at = after(at, step_count() - came[at.cell]))
    way.push_back(cell_at(at));
  std::ranges::reverse(way);
  return way;
}

// Where several steps lead back equally far, it keeps straight on.
std::vector<Cell> SpreadSearch::way_to(Cell goal, const Work& work) const {
  Pulse pulse(work, static_cast<double>(open_cells_));
  std::vector<Cell> cells{goal};
  Buffer<std::uint8_t> came;
  int last = 0;
  for (Reached at = place_of(goal); !is_start(at); at = place_of(cells.back()), pulse.step()) {
    if (const std::uint32_t down = steps_back(at).down; down != 0) {
      while ((down >> last & 1) == 0) last = (last + 1) % step_count();
      cells.push_back(cell_at(after(at, last)));
    } else {
      if (came.empty()) came = Buffer<std::uint8_t>(extent_.cells(), detail::Touch::sparsely);
      std::ranges::copy(way_off_plateau(at, came, pulse), std::back_inserter(cells));
    }
  }
  std::ranges::reverse(cells);
  return cells;
}

}  // namespace bitgrid
