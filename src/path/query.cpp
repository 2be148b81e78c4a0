#include "path/query.hpp"

#include "grid/ends.hpp"
#include "path/lengths.hpp"

namespace bitgrid {

std::string_view to_string(Reason reason) {
  constexpr std::array names{"none", "start_blocked", "goal_blocked", "disconnected", "too_costly"};
  return names.at(static_cast<std::size_t>(reason));
}

std::vector<Cell> cells_of(const End& end, const GridView& grid, std::string_view what) {
  std::vector<Cell> cells = end.cells;
  const Extent extent = extent_of(grid);
  check_end(end, extent, what);
  if (end.side && extent.cells() > 0) {
    Voxel first;
    Voxel last{extent.planes - 1, extent.rows - 1, extent.cols - 1};
    const auto axis = axis_across(*end.side);
    is_far(*end.side) ? first.*axis = last.*axis : last.*axis = 0;
    for (Voxel at = first; at.plane <= last.plane; ++at.plane) {
      for (at.row = first.row; at.row <= last.row; ++at.row) {
        for (at.col = first.col; at.col <= last.col; ++at.col) cells.push_back(extent.stacked(at));
      }
    }
  }
  std::ranges::sort(cells);
  return cells;
}

std::vector<Cell> open_among(std::span<const Cell> cells, const Grid& grid, Cell origin) {
  std::vector<Cell> open;
  for (const Cell cell : cells) {
    if (grid.at(cell - origin)) open.push_back(cell - origin);
  }
  return open;
}

void add_tortuosity(Path& path, const GridView& grid, const End& start, const End& goal) {
  if (!path || !start.side || !goal.side || !start.cells.empty() || !goal.cells.empty() ||
      start.side == goal.side || axis_across(*start.side) != axis_across(*goal.side))
    return;
  const auto axis = axis_across(*start.side);
  const Extent extent = extent_of(grid);
  const auto apart = static_cast<double>(Voxel{extent.planes, extent.rows, extent.cols}.*axis - 1);
  if (apart == 0) return;
  path.geodesic_tortuosity =
      path.world_length && !grid.transform()->degrees
          ? *path.world_length / (apart * cell_size_along(axis, *grid.transform()))
          : path.length / apart;
}

Path path_of(Found found, const Transform* transform) {
  if (found.cost == unreachable) return {.reason = found.reason, .length = no_length};
  Path path{.found = true, .length = length_of(found.cost), .cells = std::move(found.cells)};
  path.world_length = world_length_along(path.cells, {}, transform);
  return path;
}

}  // namespace bitgrid
