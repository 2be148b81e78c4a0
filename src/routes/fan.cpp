// Between two patches of a flat grid, nearly all routes can be laid without rearranging any. From
// one route, two walkers go round the sources, one each way. At each source, a depth-first search
// keeps as close as it can to the routes before, and so leaves the most room for the rest. A cell
// that led nowhere stays marked, so the whole fan takes linear time.
#include "bitgrid/blobs.hpp"
#include "grid/bits.hpp"
#include "routes/flow.hpp"

namespace bitgrid {
namespace {

// Whether one blob holds over three quarters of a mask, which closed cells may have cut up.
bool is_one_patch(const Grid& mask, Pulse& pulse) {
  const Blobs patches(mask, {.threads = 1, .progress = [&](double) {
                               pulse.step(mask.cols());
                               return true;
                             }});
  return 4 * patches.largest_area() > 3 * patches.area();
}

}  // namespace

bool Flow::is_solid(std::int64_t index) const {
  return links_[index].before == closed || is_source_[index];
}

// Goes from a side of a solid cell to the next along their outline. In a nook, a diagonal step can
// leave the corner's cell, so that counts as a side too.
void Flow::step_along(Hop& side, int turn) const {
  if (side.direction % 2 == 1) {
    side = {side.entry + offsets_[turned(side.direction, turn)], turned(side.direction, -turn)};
    return;
  }
  const int along = turned(side.direction, 2 * turn);
  const std::int64_t ahead = side.entry + offsets_[along];
  const std::int64_t round = ahead + offsets_[side.direction];
  const bool passes_corners = cutting_ && moves_ != Moves::four;
  if (is_solid(round) && is_solid(ahead) && moves_ != Moves::four) {
    side = {ahead, turned(side.direction, -turn)};
  } else if (is_solid(round) && !passes_corners) {
    side = {round, turned(side.direction, -2 * turn)};
  } else {
    side = is_solid(ahead) ? Hop{ahead, side.direction} : Hop{side.entry, along};
  }
}

bool Flow::crosses_a_route(std::int64_t index, int direction) const {
  if (direction % 2 == 0) return false;
  const Links beside = links_[index + offsets_[direction - 1]];
  const int across = turned(direction, 2);
  return beside.before == across || beside.after == across;
}

// The links of the cells are the search's stack.
bool Flow::hug_from(Hop side, int turn, Pulse& pulse) {
  const int step = moves_ == Moves::four ? 2 * turn : turn;
  const int inward = turned(side.direction, 4);
  std::int64_t at = side.entry;
  links_[at].before = terminal;
  for (int direction = inward, back = inward; links_[at].after != terminal; pulse.step()) {
    direction = turned(direction, step);
    if (direction == back && at == side.entry) {
      links_[at] = {dead_end, unused};
      return false;
    }
    const std::int64_t next = at + offsets_[direction];
    if (direction == back) {
      links_[at] = {dead_end, unused};
      at = next;
      direction = turned(direction, 4);
      back = at == side.entry ? inward : links_[at].before;
    } else if (links_[next].before == unused && allows(moves_, direction) &&
               (cutting_ || keeps_off_corners(at, direction)) && !crosses_a_route(at, direction)) {
      links_[at].after = direction;
      at = next;
      links_[at].before = back = direction = turned(direction, 4);
    }
  }
  ends_.push_back(at);
  return true;
}

// The side by which a route leaves the sources' outline, if it does.
std::optional<Flow::Hop> Flow::way_out(std::int64_t end) const {
  const std::int64_t first = start_of(end);
  for (const int eighths : {0, 1}) {
    const int outward = turned(links_[first].after, eighths) & ~1;
    if (first != end && !is_solid(first + offsets_[outward])) return Hop{first, outward};
  }
  return {};
}

// Keeps the latest route that it can start from, and lays all others afresh. Returns whether every
// source on the outline has a route then.
bool Flow::fan_out(Pulse& pulse) {
  std::optional<Hop> start;
  const auto end = std::find_if(ends_.rbegin(), ends_.rend(),
                                [&](std::int64_t last) { return (start = way_out(last)); });
  if (!start) return true;
  if (count() > 1) keep_only(*end);
  for_each_cell(targets_, [&](Cell cell) {
    if (Links& links = links_[index_of(cell)]; links.before == unused) links.after = terminal;
  });
  for_each_cell(sources_, [&](Cell cell) {
    if (Links& links = links_[index_of(cell)]; links.before == unused) links.before = spare_source;
  });
  std::array<Hop, 2> walkers{*start, *start};
  bool is_full = true;
  for (int which = 0;; pulse.step()) {
    const int turn = 1 - 2 * which;
    step_along(walkers[which], turn);
    if (walkers[0] == walkers[1]) break;
    if (links_[walkers[which].entry].before != spare_source) continue;
    hug_from(walkers[which], turn, pulse) ? void(which ^= 1) : void(is_full = false);
  }
  for (Links& links : links_)
    links = links.before == unused || links.before > closed ? Links{unused, unused} : links;
  return is_full;
}

void Flow::keep_only(std::int64_t end) {
  std::vector<Links> kept{links_[end]};
  for (std::int64_t at = end; kept.back().before != terminal;)
    kept.push_back(links_[at += offsets_[kept.back().before]]);
  for (Links& links : links_) links = links.before == closed ? links : Links{unused, unused};
  ends_ = {end};
  for (const Links links : kept) {
    links_[end] = links;
    end += offsets_[links.before];
  }
}

// No route of a fan crosses its first, which may lie badly; the last is then a better start. It
// often takes two more to gain, since one starts on the far side.
bool Flow::try_other_fans(Pulse& pulse) {
  Buffer<Links> links = links_;
  std::vector<std::int64_t> ends = ends_;
  fan_out(pulse);
  fan_out(pulse);
  if (ends_.size() > ends.size()) return true;
  links_ = std::move(links);
  ends_ = std::move(ends);
  return false;
}

void Flow::lay_fans(Pulse& pulse) {
  constexpr int most_tries = 8;
  if (reached_targets().empty() || !is_one_patch(sources_, pulse) || !is_one_patch(targets_, pulse))
    return;
  std::ranges::reverse(ends_);  // The first was the shortest.
  bool gains = !fan_out(pulse);
  int tries = 0;
  do {
    gains = gains && try_other_fans(pulse);
    if (gains || tries == 0) measure_distances(pulse);
  } while (gains && ++tries < most_tries && !reached_targets().empty());
}

}  // namespace bitgrid
