// Pulls a path taut: keeps some of its cells, and joins them by straight lines.
#include "bitgrid/error.hpp"
#include "path/query.hpp"
#include "path/waypoints/shortcuts.hpp"

namespace bitgrid {
namespace {

// The numbers of some of a path's cells, ascending, with its first and its last.
using Kept = std::vector<std::int64_t>;

// Gallops ahead, and then halves its stride. A cell may be in sight when one before it is not, so
// it does not give up at the first that is hidden.
std::int64_t farthest_from(std::int64_t from, Shortcuts& shortcuts) {
  std::int64_t seen = from + 1;
  for (std::int64_t stride = 2; from + stride / 2 < shortcuts.last() && stride <= 8 * (seen - from);
       stride *= 2) {
    const std::int64_t to = std::min(from + stride, shortcuts.last());
    if (shortcuts.allow(from, to)) seen = to;
  }
  for (std::int64_t stride = (seen - from) / 2; stride > 0; stride /= 2) {
    while (seen + stride <= shortcuts.last() && shortcuts.allow(from, seen + stride))
      seen += stride;
  }
  return seen;
}

// Slides a waypoint along the path while that shortens its two lines.
std::int64_t tautest_between(std::int64_t before, std::int64_t at, std::int64_t after,
                             Shortcuts& shortcuts) {
  const auto length_through = [&](std::int64_t i) {
    return shortcuts.length(before, i) + shortcuts.length(i, after);
  };
  const auto moves_to = [&](std::int64_t i) {
    return i > before && i < after && length_through(i) < length_through(at) * (1 - 1e-12) &&
           shortcuts.allow(before, i) && shortcuts.allow(i, after);
  };
  for (std::int64_t stride = (after - before) / 2; stride > 0; stride = stride * 2 / 3) {
    while (moves_to(at - stride)) at -= stride;
    while (moves_to(at + stride)) at += stride;
  }
  return at;
}

// The shortest line through cells near those that are kept, which may pass an obstacle on its other
// side. A line spans at most three of theirs, and a turn counts as some `toll` of length.
Kept shortest_near(const Kept& kept, double toll, Shortcuts& shortcuts) {
  struct Stop {
    std::int64_t number;
    double length = no_length;
    std::size_t before = 0;
  };
  std::vector<Stop> stops{{0, 0}};
  std::vector<std::pair<double, std::size_t>> offers;
  for (std::size_t k = 1; k < kept.size(); ++k) {
    Kept numbers{kept[k]};
    for (std::int64_t away = 3; 2 * away < kept[k] - kept[k - 1]; away *= 2)
      numbers.insert(numbers.end(), {kept[k - 1] + away, kept[k] - away});
    std::ranges::sort(numbers);
    for (const std::int64_t number : numbers) {
      offers.clear();
      for (std::size_t i = stops.size(); i-- > 0 && stops[i].number >= kept[k < 3 ? 0 : k - 3];)
        offers.emplace_back(stops[i].length + shortcuts.length(stops[i].number, number) + toll, i);
      std::ranges::sort(offers);
      const auto best = std::ranges::find_if(offers, [&](const auto& offer) {
        return shortcuts.allow(stops[offer.second].number, number);
      });
      if (best != offers.end()) stops.push_back({number, best->first, best->second});
    }
  }
  Kept shortest;
  for (std::size_t i = stops.size() - 1; i > 0; i = stops[i].before)
    shortest.push_back(stops[i].number);
  shortest.push_back(0);
  std::ranges::reverse(shortest);
  return shortest;
}

Kept pulled_taut(Shortcuts& shortcuts) {
  constexpr int rounds = 2;
  Kept kept{0};
  while (kept.back() < shortcuts.last()) kept.push_back(farthest_from(kept.back(), shortcuts));
  for (int round = 0; round < rounds && kept.size() > 2; ++round) {
    kept = shortest_near(kept, shortcuts.length(0, 1) / 2, shortcuts);
    for (std::size_t i = 1; i + 1 < kept.size(); ++i)
      kept[i] = tautest_between(kept[i - 1], kept[i], kept[i + 1], shortcuts);
  }
  return kept;
}

void check_steps(const Path& path, const GridView& grid) {
  for (std::size_t i = 0; i < path.cells.size(); ++i) {
    const Cell cell = path.cells[i];
    const Cell step = cell - path.cells[i == 0 ? 0 : i - 1];
    if (std::max(std::abs(step.row), std::abs(step.col)) > 1 ||
        !extent_of(grid).contains({0, cell.row, cell.col}))
      throw InvalidArgument("the path is not one through this grid");
  }
}

}  // namespace

Waypoints waypoints(const Path& path, const GridView& grid, const PathOptions& options) {
  extent_of(grid).expect_flat("waypoints");
  check_steps(path, grid);
  Disc disc = disc_of(grid, options);
  if (options.widest)
    disc.radius = (disc.in_world_units ? path.world_max_radius : path.max_radius).value_or(0);
  if (disc.radius > 0 && rule_of(options) == Rule::eight_cutting) {
    throw InvalidArgument({"waypoints keep the radius all the way, which a path with ",
                           Option{"cut_corners", Option::On()}, " does not"});
  }
  if (path.cells.empty()) return {};
  const Work work = Work::of(options);
  Disc preferred = clearance_of(grid, options);
  // A side on which the path ends may have been no wall to it.
  for (const Cell end : {path.cells.front(), path.cells.back()}) {
    for (const auto& [side, is_on_it] : {std::pair(Side::left, end.col == 0),
                                         {Side::right, end.col == grid.cols() - 1},
                                         {Side::top, end.row == 0},
                                         {Side::bottom, end.row == grid.rows() - 1}})
      preferred.walled[static_cast<std::size_t>(side)] &= !is_on_it;
  }
  const TerrainReader reader(grid, options.cost, work.part(0, 0));
  const Box box = with_reach(box_around(path.cells), disc, preferred, reader.whole());
  Shortcuts shortcuts(path.cells, reader.read(box, work.part(0, 0)), disc, preferred,
                      rule_of(options) == Rule::eight_cutting, work.part(0, 0));
  const Kept kept = pulled_taut(shortcuts);
  Waypoints points{{path.cells.front()}};
  double world_length = 0;
  for (std::size_t i = 1; i < kept.size(); ++i) {
    const Cell line = path.cells[kept[i]] - points.cells.back();
    points.cells.push_back(path.cells[kept[i]]);
    points.length += CellSides().length_of({0, line.row, line.col});
    world_length += shortcuts.length(kept[i - 1], kept[i]);
  }
  if (gives_lengths(grid.transform())) points.world_length = world_length;
  return points;
}

}  // namespace bitgrid
