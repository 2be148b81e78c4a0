// Each phase measures distances from the sources, and then walks back from every target, always to
// the nearest exit that no walk of this phase has used. Unlike Dinic's, these walks may be longer
// than the shortest, so one phase finds routes of many lengths.
#include "routes/flow.hpp"

#include "grid/bits.hpp"
#include "grid/steps.hpp"

namespace bitgrid {

Flow::Flow(const Grid& open, const detail::Extent& extent, const Grid& sources, const Grid& targets,
           Moves moves, bool cut_corners)
    : sources_(sources),
      targets_(targets),
      moves_(moves),
      cutting_(cut_corners || moves != Moves::eight),
      extent_(extent),
      stride_(open.cols() + 1),
      first_((extent.is_volume ? extent.rows + 1 : 1) * stride_ + 1),
      links_(extent.planes * (extent.rows + 1) * stride_ + 2 * first_),
      distance_(links_.size()),
      is_source_(links_.size()) {
  for (int d = 0; d < 8; ++d) offsets_[d] = compass[d].row * stride_ + compass[d].col;
  for (int d = 1; extent.is_volume && d < 8; d += 4) {
    steps_[d] = {compass[d].row * extent.rows, 0};
    offsets_[d] = compass[d].row * (extent.rows + 1) * stride_;
  }
  std::ranges::fill(links_, Links{closed, closed});
  for_each_cell(open, [&](Cell cell) { links_[index_of(cell)] = {unused, unused}; });
  for_each_cell(sources, [&](Cell cell) { is_source_[index_of(cell)] = true; });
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

bool Flow::keeps_off_corners(std::int64_t index, int direction) const {
  return direction % 2 == 0 || (links_[index + offsets_[direction - 1]].before != closed &&
                                links_[index + offsets_[turned(direction, 1)]].before != closed);
}

template <Moves Kind, bool Cutting>
void Flow::measure_by(Pulse& pulse) {
  constexpr std::size_t exits_at_once = 1 << 12;
  std::ranges::fill(distance_, unreached);
  std::uint32_t* distances = distance_.data();
  const Links* links = links_.data();
  const std::array<std::int64_t, 16> offsets = offsets_;
  std::vector<std::int64_t> front;
  std::vector<std::int64_t> next(sources_.count() + 1);
  std::size_t count = 0;
  std::uint32_t distance = 1;
  const auto enter = [&](std::int64_t entry, bool allowed) {
    const std::uint8_t before = links[entry].before;
    const std::int64_t exit = entry + offsets[before];
    const bool fresh = allowed & (before <= unused) & (distances[exit] == unreached);
    distances[exit] |= distance & -static_cast<std::uint32_t>(fresh);
    next[count] = exit;
    count += fresh ? 1 : 0;
  };
  for_each_cell(sources_, [&](Cell cell) { enter(index_of(cell), true); });
  while (count != 0) {
    std::swap(front, next);
    if (distance != UINT32_MAX) ++distance;
    for (std::span rest(front.data(), std::exchange(count, 0)); !rest.empty();) {
      const std::span exits = rest.first(std::min(rest.size(), exits_at_once));
      rest = rest.subspan(exits.size());
      if (const std::size_t most = count + 9 * exits.size(); next.size() <= most)
        next.resize(most + most / 4 + 1);
      for (const std::int64_t exit : exits) {
        enter(exit, true);
#pragma GCC unroll 8
        for (int d = 0; d < 8; ++d) {
          if (allows(Kind, d)) enter(exit + offsets[d], Cutting || keeps_off_corners(exit, d));
        }
      }
      pulse.step(std::ssize(exits));
    }
  }
}

// The direction of the best exit that leads to this entry; `unused` if there is none.
int Flow::nearest_exit(std::int64_t entry) const {
  int best = unused;
  std::uint32_t least = UINT32_MAX;
  const auto consider = [&](int direction) {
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

void Flow::measure_distances(Pulse& pulse) {
  if (moves_ == Moves::forward) measure_by<Moves::forward, true>(pulse);
  if (moves_ == Moves::four) measure_by<Moves::four, true>(pulse);
  if (moves_ == Moves::six) measure_by<Moves::six, true>(pulse);
  if (moves_ == Moves::eight && cutting_) measure_by<Moves::eight, true>(pulse);
  if (!cutting_) measure_by<Moves::eight, false>(pulse);
}

std::vector<std::int64_t> Flow::reached_targets() const {
  std::vector<std::int64_t> reached;
  for_each_cell(targets_, [&](Cell cell) {
    if (distance_[index_of(cell)] != unreached) reached.push_back(index_of(cell));
  });
  std::ranges::stable_sort(reached, {}, [&](std::int64_t index) { return distance_[index]; });
  return reached;
}

void Flow::maximise(const Work& work) {
  Pulse pulse(work, 8 * static_cast<double>(links_.size()));
  if (moves_ == Moves::six) pull_routes(pulse);
  measure_distances(pulse);
  bool may_fan = !extent_.is_volume && ends_.empty();
  for (std::vector<std::int64_t> reached; !(reached = reached_targets()).empty();) {
    for (const std::int64_t target : reached) {
      if (distance_[target] != unreached) augment_to(target, pulse);
    }
    measure_distances(pulse);
    if (std::exchange(may_fan, false)) lay_fans(pulse);
  }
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
