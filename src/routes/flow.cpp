// Each phase measures distances from the sources, and then walks back from every target, always to
// the nearest exit that no walk of this phase has used. Unlike Dinic's, these walks may be longer
// than the shortest, so one phase finds routes of many lengths.
#include "routes/flow.hpp"

#include "grid/bits.hpp"
#include "grid/steps.hpp"

namespace bitgrid {

Flow::Flow(const Grid& open, const detail::Extent& extent, Grid sources, Grid targets, Moves moves,
           bool cut_corners)
    : sources_(std::move(sources)),
      targets_(std::move(targets)),
      moves_(moves),
      cutting_(cut_corners || moves != Moves::eight),
      extent_(extent),
      stride_(open.cols() + 1),
      first_((extent.is_volume ? extent.rows + 1 : 1) * stride_ + 1),
      links_(extent.planes * (extent.rows + 1) * stride_ + 2 * first_),
      distance_(links_.size()),
      is_source_(links_.size()) {
  for (int d = 0; d < 8; ++d) offsets_[d] = compass[d].row * stride_ + compass[d].col;
  for (const int d : {to_front, to_back}) {
    if (!extent.is_volume) break;
    steps_[d] = {compass[d].row * extent.rows, 0};
    offsets_[d] = compass[d].row * (extent.rows + 1) * stride_;
  }
  std::ranges::fill(links_, Links{closed, closed});
  for_each_cell(open, [&](Cell cell) { links_[index_of(cell)] = {unused, unused}; });
  for_each_cell(sources_, [&](Cell cell) { is_source_[index_of(cell)] = true; });
}

void Flow::add(const Route& route) {
  constexpr std::array<std::uint8_t, 9> direction_of{7, 0, 1, 6, 0, 2, 5, 4, 3};
  links_[index_of(route.front())].before = terminal;
  links_[index_of(route.back())].after = terminal;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Cell step = route[i] - route[i - 1];
    const std::uint8_t direction = direction_of[3 * step.row + step.col + 4];
    links_[index_of(route[i - 1])].after = direction;
    links_[index_of(route[i])].before = turned(direction, 4);
  }
  ends_.push_back(index_of(route.back()));
}

std::int64_t Flow::start_of(std::int64_t index) const {
  while (links_[index].before != terminal) index += offsets_[links_[index].before];
  return index;
}

// The direction of the best exit that leads to this entry; `unused` if there is none.
int Flow::nearest_exit(std::int64_t entry) const {
  int best = unused;
  std::uint32_t least = UINT32_MAX;
  const auto consider = [&](int direction) {
    // Less one, `unreached` wraps round to the farthest.
    const std::uint32_t distance = distance_[entry + offsets_[direction]] - 1;
    best = distance < least ? direction : best;
    least = std::min(least, distance);
  };
  consider(terminal);
  for (int d = 0; d < 8; ++d) {
    if (allows(moves_, turned(d, 4)) && (cutting_ || keeps_off_corners(entry, d))) consider(d);
  }
  return best;
}

void Flow::augment_to(std::int64_t target, Pulse& pulse) {
  const auto pass = [&](std::int64_t exit) {
    distance_[exit] = unreached;
    hops_.push_back({exit + offsets_[links_[exit].after], unused});
  };
  hops_.clear();
  pass(target);
  while (!is_source_[hops_.back().entry]) {
    pulse.step();
    const int direction = hops_.back().direction = nearest_exit(hops_.back().entry);
    if (direction != unused) {
      pass(hops_.back().entry + offsets_[direction]);
    } else if (hops_.pop_back(); hops_.empty()) {
      return;
    }
  }
  links_[hops_.back().entry].before = terminal;
  hops_.pop_back();
  for (const Hop& hop : hops_) {
    const bool freed = hop.direction == terminal;
    links_[hop.entry].before = freed ? unused : hop.direction;
    links_[hop.entry + offsets_[hop.direction]].after = freed ? unused : turned(hop.direction, 4);
  }
  links_[target].after = terminal;
  ends_.push_back(target);
}

std::vector<std::int64_t> Flow::reached_targets() const {
  std::vector<std::int64_t> reached;
  for_each_cell(targets_, [&](Cell cell) {
    if (distance_[index_of(cell)] != unreached) reached.push_back(index_of(cell));
  });
  std::ranges::stable_sort(reached, {}, [&](std::int64_t index) { return distance_[index]; });
  return reached;
}

bool Flow::run_phase(Pulse& pulse) {
  const std::vector<std::int64_t> reached = reached_targets();
  if (reached.empty()) return false;
  for (const std::int64_t target : reached) {
    if (distance_[target] != unreached) augment_to(target, pulse);
  }
  measure_distances(pulse);
  return true;
}

// Phases finish a small grid soon, and their routes are the straightest. Elsewhere their number
// grows with the grid's side.
void Flow::maximise(const Work& work) {
  constexpr std::size_t large = 1 << 14;
  Pulse pulse(work, 8 * static_cast<double>(links_.size()));
  measure_distances(pulse);
  if (extent_.is_volume) return pull_routes(pulse);
  const bool began_empty = ends_.empty();
  if (!run_phase(pulse)) return;
  if (links_.size() < large) {
    while (run_phase(pulse)) continue;
    return;
  }
  if (began_empty) lay_fans(pulse);
  if (run_phase(pulse)) pull_routes(pulse);
}

// The exits that the sources can still reach are the start of each route; the next cell is cut.
void Flow::trace(std::vector<Route>& routes, std::vector<Cell>& cut) const {
  for (const std::int64_t end : ends_) {
    Route& route = routes.emplace_back();
    Cell cell = cell_at(end);
    cut.push_back(cell);
    for (std::int64_t index = end;; index += offsets_[links_[index].before]) {
      if (targets_.at(cell)) route.clear();
      route.push_back(cell);
      if (distance_[index] == unreached) cut.back() = cell;
      if (links_[index].before == terminal) break;
      cell = cell + steps_[links_[index].before];
    }
    std::ranges::reverse(route);
  }
}

}  // namespace bitgrid
