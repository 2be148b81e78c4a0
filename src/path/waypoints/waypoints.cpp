// Pulls a path taut: keeps some of its cells, and joins them by straight lines.
#include <cmath>
#include <numeric>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/error.hpp"
#include "path/lengths.hpp"
#include "path/query.hpp"
#include "path/spread/room.hpp"
#include "path/waypoints/segments.hpp"

namespace bitgrid {
namespace {

// Says whether a straight line may replace a part of a path. Cells are those of the terrain's box.
class Shortcuts {
 public:
  Shortcuts(std::vector<Cell> path, Terrain terrain, const Disc& disc, const Disc& preferred,
            bool cuts_corners, const Work& work)
      : path_(std::move(path)),
        terrain_(std::move(terrain)),
        disc_(disc),
        preferred_(preferred),
        cuts_corners_(cuts_corners),
        pulse_(work, HUGE_VAL) {
    for (Cell& cell : path_) cell = cell - terrain_.origin();
    for (std::int64_t r = terrain_.box.top; r < terrain_.box.bottom; ++r)
      sides_.push_back(CellSides::at_row(terrain_.world, static_cast<double>(r)));
    if (terrain_.costs.plane.is_given()) add_limit(terrain_.costs.plane);
    if (preferred.radius == 0) return;
    const Clearance clearance(terrain_.open, terrain_.extent, preferred, work);
    raised_ = raised_near_walls(terrain_, clearance, preferred.radius, work);
    add_limit(raised_.plane);
    for (const Cell cell : path_) room_.push_back(std::sqrt(clearance.square_at(index_of(cell))));
  }

  [[nodiscard]] std::int64_t last() const { return std::ssize(path_) - 1; }

  /// In the world, if that is known.
  [[nodiscard]] double length(std::int64_t from, std::int64_t to) const {
    if (terrain_.world != nullptr && terrain_.world->degrees) return cost_of({}, from, to);
    const Cell line = path_[to] - path_[from];
    return sides_.front().length_of({0, line.row, line.col});
  }

  [[nodiscard]] bool allow(std::int64_t from, std::int64_t to) {
    if (to - from == 1) return true;
    pulse_.step(to - from);
    if (!slides_freely(terrain_.open, path_[from], path_[to], disc_, cuts_corners_)) return false;
    const auto keeps_within = [&](const Limit& limit) {
      constexpr double rounding = 1 + 1e-11;
      return cost_of(limit.costs, from, to) <=
             std::accumulate(limit.steps.begin() + from, limit.steps.begin() + to, 0.0) * rounding;
    };
    return std::ranges::all_of(limits_, keeps_within) && keeps_its_room(from, to);
  }

 private:
  struct Limit {
    simd::CostPlane costs;
    std::vector<double> steps;  // What each of the path's costs.
  };

  [[nodiscard]] std::int64_t index_of(Cell cell) const {
    return cell.row * terrain_.extent.cols + cell.col;
  }

  [[nodiscard]] double cost_of(simd::CostPlane costs, std::int64_t from, std::int64_t to) const {
    const Cell line = path_[to] - path_[from];
    double cost = 0;
    for_each_crossed(path_[from], path_[to], [&](Cell cell, double share) {
      cost +=
          costs.at(index_of(cell)) * share * sides_[cell.row].length_of({0, line.row, line.col});
    });
    return cost;
  }

  void add_limit(simd::CostPlane costs) {
    Limit& limit = limits_.emplace_back(Limit{costs, {}});
    for (std::int64_t i = 0; i < last(); ++i) limit.steps.push_back(cost_of(costs, i, i + 1));
  }

  // A long line saves enough to pay for grazing a corner, so its cost alone does not keep it away.
  [[nodiscard]] bool keeps_its_room(std::int64_t from, std::int64_t to) const {
    if (room_.empty()) return true;
    const double least = *std::min_element(room_.begin() + from, room_.begin() + to + 1);
    const double room = std::min(least, preferred_.radius) -
                        std::min(preferred_.cell_height, preferred_.cell_width) / 2;
    return room <= 0 || slides_freely(terrain_.open, path_[from], path_[to],
                                      preferred_.with_radius(room), false);
  }

  std::vector<Cell> path_;
  Terrain terrain_;
  Disc disc_, preferred_;
  bool cuts_corners_;
  Pulse pulse_;
  std::vector<CellSides> sides_;  // Of each row.
  CellCosts raised_;
  std::vector<Limit> limits_;
  std::vector<double> room_;  // The clearance of each of the path's cells, if one is preferred.
};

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

// The numbers of the cells to keep.
std::vector<std::int64_t> pulled_taut(Shortcuts& shortcuts) {
  constexpr int rounds = 3;
  std::vector<std::int64_t> kept{0};
  while (kept.back() < shortcuts.last()) kept.push_back(farthest_from(kept.back(), shortcuts));
  for (int round = 0; round < rounds && kept.size() > 2; ++round) {
    std::vector<std::int64_t> next{0};
    for (std::size_t i = 1; i + 1 < kept.size(); ++i) {
      if (!shortcuts.allow(next.back(), kept[i + 1]))
        next.push_back(tautest_between(next.back(), kept[i], kept[i + 1], shortcuts));
    }
    next.push_back(kept.back());
    if (std::exchange(kept, next) == next) break;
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
  Disc disc = disc_of(grid, options, Cell{}, Cell{});
  if (options.widest)
    disc.radius = (disc.in_world_units ? path.world_max_radius : path.max_radius).value_or(0);
  if (disc.radius > 0 && rule_of(options) == Rule::eight_cutting) {
    throw InvalidArgument({"waypoints keep the radius all the way, which a path with ",
                           Option{"cut_corners", Option::On()}, " does not"});
  }
  if (path.cells.empty()) return {};
  const Work work = Work::of(options);
  const Disc preferred = clearance_of(grid, options, Cell{}, Cell{});
  const TerrainReader reader(grid, options.cost, work.part(0, 0));
  const Box box = with_reach(box_around(path.cells), disc, preferred, reader.whole());
  Shortcuts shortcuts(path.cells, reader.read(box, work.part(0, 0)), disc, preferred,
                      rule_of(options) == Rule::eight_cutting, work.part(0, 0));
  const std::vector<std::int64_t> kept = pulled_taut(shortcuts);
  Waypoints points{{path.cells.front()}};
  double world_length = 0;
  for (std::size_t i = 1; i < kept.size(); ++i) {
    const Cell line = path.cells[kept[i]] - points.cells.back();
    points.cells.push_back(path.cells[kept[i]]);
    points.length += CellSides().length_of({0, line.row, line.col});
    world_length += shortcuts.length(kept[i - 1], kept[i]);
  }
  if (grid.transform() != nullptr) points.world_length = world_length;
  return points;
}

}  // namespace bitgrid
