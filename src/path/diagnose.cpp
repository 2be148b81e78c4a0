#include "path/diagnose.hpp"

#include <cmath>

#include "path/search.hpp"
#include "path/widest.hpp"

namespace bitgrid {
namespace {

double distance_between(Cell a, Cell b) {
  return std::hypot(static_cast<double>(a.row - b.row), static_cast<double>(a.col - b.col));
}

std::optional<Cell> nearest_open(const GridView& grid, Cell cell, const Disc& disc,
                                 const Work& work) {
  const Box all = whole(grid);
  for (std::int64_t margin = 16;; margin *= 4) {
    const Box box = Box{}.with(cell).grown(margin, margin).within(all);
    const Cell origin = origin_of_window(box);
    const Grid window = framed_window(grid, box, disc, work);
    const std::optional<Cell> best =
        nearest_in(window, {1, window.rows(), window.cols()}, cell - origin);
    if (best &&
        (box == all || distance_between(*best + origin, cell) <= static_cast<double>(margin))) {
      return *best + origin;
    }
    if (box == all) return {};
  }
}

}  // namespace

std::optional<Cell> nearest_in(const Grid& open, const Extent& extent, Cell cell) {
  std::optional<Cell> best;
  double least = no_length;
  for (std::int64_t r = 0; r < open.rows(); ++r) {
    const Word* row = open.row(r).data();
    for (const Cell other : {Cell{r, previous_bit(row, cell.col, true)},
                             Cell{r, next_bit(row, cell.col, open.cols(), true)}}) {
      const Voxel apart = extent.voxel(other) - extent.voxel(cell);
      const double distance = std::hypot(static_cast<double>(apart.plane),
                                         distance_between({apart.row, apart.col}, {}));
      if (!open.contains(other) || distance >= least) continue;
      least = distance;
      best = other;
    }
  }
  return best;
}

void diagnose(Path& path, const GridView& grid, const Query& query, const Disc& disc,
              const Work& work) {
  const std::span<const Cell> end =
      path.reason == Reason::start_blocked ? query.starts : query.goals;
  if (path.reason != Reason::disconnected && end.size() == 1) {
    path.nearest_open = nearest_open(grid, end[0], disc, work);
  }
  if (disc.radius == 0 || search(grid, query, {}, work).cost == unreachable) return;
  take_gap(path, widest_path(grid, query, disc, work));
}

}  // namespace bitgrid
