#include "path/query.hpp"

#include <fmt/format.h>

#include <cmath>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/error.hpp"
#include "grid/ends.hpp"
#include "path/lengths.hpp"

namespace bitgrid {
namespace {

// A radius or a clearance, as `name` says, in cells or in world units.
Disc disc_of_size(const GridView& grid, const std::string& name, double cells, double world,
                  bool round_in_world, const End& start, const End& goal) {
  const auto in_world = [&] { return Option{"world_" + name}; };
  for (const double* size : {&cells, &world}) {
    if (*size >= 0 && !std::isinf(*size)) continue;
    throw InvalidArgument({size == &cells ? Option{name} : in_world(),
                           fmt::format(" is {}; give a number from 0 up", *size)});
  }
  Disc disc{.radius = cells, .cell_depth = grid.internal.volume ? 1.0 : 0.0};
  const Transform* transform = grid.transform();
  const bool has_lengths = transform != nullptr && !transform->degrees;
  if (world > 0 || (round_in_world && has_lengths)) {
    if (cells > 0) throw InvalidArgument({"give ", Option{name}, " or ", in_world(), ", not both"});
    if (!has_lengths) {
      throw InvalidArgument(
          {in_world(), " needs a cell size that is a length, which this grid does not give"});
    }
    disc = {world,       transform->cell_height(), transform->cell_width(),
            disc.walled, transform->cell_depth,    true};
  }
  for (const End* end : {&start, &goal}) {
    if (end->side) disc.walled.at(static_cast<std::size_t>(*end->side)) = false;
  }
  return disc;
}

}  // namespace

std::string_view to_string(Reason reason) {
  constexpr std::array names{"none", "start_blocked", "goal_blocked", "disconnected", "too_costly"};
  return names.at(static_cast<std::size_t>(reason));
}

void check_moves(Moves moves, const Extent& extent) {
  if (detail::is_of_volumes(moves) == extent.is_volume) return;
  const std::string name =
      moves == Moves::forward ? "forward" : std::to_string(static_cast<int>(moves));
  throw InvalidArgument(
      name +
      (extent.is_volume
           ? " moves are for 2D grids, but this is a volume; a path takes 6, 18 or 26, and routes 6"
           : " moves are for volumes, but this grid is 2D; give 4, 8 or, for routes, forward"));
}

Rule rule_of(const PathOptions& options) {
  if (options.moves == Moves::four) return Rule::four;
  if (options.moves != Moves::eight) throw InvalidArgument("a path takes 4 or 8 moves");
  return options.cut_corners ? Rule::eight_cutting : Rule::eight;
}

bool weighs_cells(const PathOptions& options) {
  if (options.max_cost != no_length) {
    if (!(options.max_cost >= 0))
      throw InvalidArgument(
          {Option{"max_cost"}, fmt::format(" is {}; give a number from 0 up", options.max_cost)});
    if (!options.cost) throw InvalidArgument({Option{"max_cost"}, " needs ", Option{"cost"}});
    if (has_clearance(options) || options.widest)
      throw InvalidArgument({Option{"max_cost"}, " cannot go with a clearance or ",
                             Option{"widest", Option::On()}, ", whose path is not the cheapest"});
  }
  return options.cost || has_clearance(options);
}

void expect_no_weights(const PathOptions& options, std::string_view what) {
  if (weighs_cells(options))
    throw InvalidArgument(fmt::format("{} takes no costs and no clearance", what));
}

Disc disc_of(const GridView& grid, const PathOptions& options, const End& start, const End& goal) {
  if (options.widest && (options.radius > 0 || options.world_radius > 0))
    throw InvalidArgument({Option{"widest", Option::On()}, " finds the radius, so give none"});
  return disc_of_size(grid, "radius", options.radius, options.world_radius, options.widest, start,
                      goal);
}

Disc clearance_of(const GridView& grid, const PathOptions& options, const End& start,
                  const End& goal) {
  const Disc disc = disc_of_size(grid, "clearance", options.clearance, options.world_clearance,
                                 false, start, goal);
  // No cell is further from a wall, and a greater one would only scale the weights.
  const auto sides = static_cast<double>(grid.rows() + grid.cols());
  return disc.with_radius(std::min(
      disc.radius, sides * std::max({disc.cell_height, disc.cell_width, disc.cell_depth})));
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
