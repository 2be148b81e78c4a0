#include "path/widest.hpp"

#include "grid/flood.hpp"
#include "path/search.hpp"

namespace bitgrid {
namespace {

// A cell's clearance is one of the disc's distances. This is the least of them from `floor` up.
double clearance_from(double floor, const Disc& disc, const GridView& grid) {
  const Disc smaller = disc.with_radius(floor);
  double least = no_length;
  for (std::int64_t rows = 0; rows <= std::min(smaller.reach_down() + 1, grid.rows()); ++rows) {
    least = std::min(least, disc.distance(rows, smaller.reach_across(rows) + 1));
  }
  return least;
}

double clearance_above(double radius, const Disc& disc, const GridView& grid) {
  return clearance_from(just_above(radius), disc, grid);
}

// Bisects between a radius that passes and one that does not, trying only true clearances.
double largest_radius(const GridView& grid, Query query, const Disc& disc, const Work& work) {
  query.with_cells = false;
  double passes = std::min(disc.cell_height, disc.cell_width) / 2;
  double fails = std::min(disc.radius, 2 * disc.distance(grid.rows(), grid.cols()));
  while (clearance_above(passes, disc, grid) < fails * (1 - 2 * radius_tolerance)) {
    const double middle = std::min((passes + fails) / 2, 2 * passes);
    const double tried =
        std::max(clearance_from(middle, disc, grid), clearance_above(passes, disc, grid));
    if (tried < fails && search(grid, query, disc.with_radius(tried), work).cost != unreachable) {
      passes = tried;
    } else {
      fails = middle;
    }
  }
  return passes;
}

Cell tightest_cell(const GridView& grid, const Query& query, const Disc& widest,
                   std::span<const Cell> cells, const Work& work) {
  const Box box = box_around(cells).grown(1, 1).within(whole(grid));
  const Box around =
      box.grown(box.rows() + box.cols(), box.rows() + box.cols()).within(whole(grid));
  const Cell origin = origin_of_window(around);
  const Grid open = framed_window(
      grid, around, widest.with_radius(clearance_above(widest.radius, widest, grid)), work);
  const std::vector<Cell> goals = open_among(query.goals, open, origin);
  const std::vector<Cell> starts = open_among(query.starts, open, origin);
  return tightest_on(cells, open, flood(open, starts, connectivity_of(query.rule), work), origin,
                     starts.empty(), goals.empty());
}

}  // namespace

Cell tightest_on(std::span<const Cell> cells, const Grid& open, const Grid& reached, Cell origin,
                 bool no_start, bool no_goal) {
  if (no_start) return cells.front();
  if (no_goal) return cells.back();
  std::size_t first = cells.size() - 1;
  while (first > 0 && !reached.at(cells[first - 1] - origin)) --first;
  const auto tight = std::find_if(cells.begin() + static_cast<std::ptrdiff_t>(first), cells.end(),
                                  [&](Cell cell) { return !open.at(cell - origin); });
  return tight == cells.end() ? cells[first] : *tight;
}

void set_max_radius(Path& path, const Disc& widest, const Transform* transform) {
  path.max_radius =
      widest.radius / std::max({widest.cell_height, widest.cell_width, widest.cell_depth});
  if (transform == nullptr || transform->degrees) return;
  const double depth = widest.cell_depth > 0 ? transform->cell_depth : no_length;
  path.world_max_radius =
      widest.in_world_units
          ? widest.radius
          : widest.radius * std::min({transform->cell_height(), transform->cell_width(), depth});
}

void take_gap(Path& path, const Path& widest) {
  path.gap = widest.gap;
  path.max_radius = widest.max_radius;
  path.world_max_radius = widest.world_max_radius;
}

Path widest_path(const GridView& grid, const Query& query, const Disc& disc, const Work& work) {
  const Disc widest = disc.with_radius(largest_radius(grid, query, disc, work));
  Path path = path_of(search(grid, query, widest, work), grid.transform());
  path.gap = tightest_cell(grid, query, widest, path.cells, work);
  set_max_radius(path, widest, grid.transform());
  return path;
}

}  // namespace bitgrid
