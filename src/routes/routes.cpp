// Turns a flat grid so that routes go right, picks the method, and turns the answer back.
#include "bitgrid/routes.hpp"

#include <fmt/format.h>

#include "base/disjoint_sets.hpp"
#include "bitgrid/detail/checks.hpp"
#include "bitgrid/error.hpp"
#include "grid/band_reader.hpp"
#include "grid/ends.hpp"
#include "grid/steps.hpp"
#include "path/query.hpp"
#include "routes/flow.hpp"
#include "routes/forward.hpp"

namespace bitgrid {
namespace {

bool is_upright(Direction direction) {
  return direction == Direction::down || direction == Direction::up;
}
bool is_backward(Direction direction) {
  return direction == Direction::left || direction == Direction::up;
}

Grid facing_right(const GridView& view, Direction direction, const Work& work) {
  Grid grid = BandReader(view).copy(work);
  if (is_upright(direction)) grid = transposed(grid);
  if (is_backward(direction)) grid = mirrored(grid);
  return grid;
}

void turn_back(std::vector<Cell>& cells, std::int64_t cols, Direction direction) {
  for (Cell& cell : cells) {
    if (is_backward(direction)) cell.col = cols - 1 - cell.col;
    if (is_upright(direction)) std::swap(cell.row, cell.col);
  }
}

void check(const GridView& grid, const RouteOptions& options) {
  const Extent extent = extent_of(grid);
  check_moves(options.moves, extent);
  if (options.moves != Moves::forward && options.moves != Moves::four &&
      options.moves != Moves::eight && options.moves != Moves::six) {
    throw InvalidArgument("routes take forward, 4 or 8 moves, or in a volume 6");
  }
  if (!extent.is_volume &&
      (options.direction == Direction::back || options.direction == Direction::front))
    throw InvalidArgument("a 2D grid has no back or front; routes go right, down, left or up");
  if (options.sources.has_value() != options.targets.has_value()) {
    throw InvalidArgument("give both sources and targets, or neither");
  }
  const auto check_mask = [&](const std::optional<GridView>& mask, std::string_view what) {
    if (mask) check_same_extent(std::string(what), extent_of(*mask), extent);
  };
  check_mask(options.sources, "the mask of sources");
  check_mask(options.targets, "the mask of targets");
}

// The mask, or else a side of the grid as it has been turned.
Grid ends_of(const std::optional<GridView>& mask, std::string_view what, const GridView& turned,
             Side side, Direction direction, const Work& work) {
  if (mask) {
    Grid ends = facing_right(*mask, direction, work);
    if (ends.count() == 0)
      throw InvalidArgument(fmt::format("the mask of {} selects no cell", what));
    return ends;
  }
  Grid ends(turned.rows(), turned.cols());
  for (const Cell cell : cells_of(side, turned, what)) ends.set(cell);
  return ends;
}

// Where routes start, and where they end.
std::pair<Side, Side> sides_for(Direction direction) {
  using enum Side;
  constexpr std::array<std::pair<Side, Side>, 6> sides{
      {{left, right}, {top, bottom}, {right, left}, {bottom, top}, {front, back}, {back, front}}};
  return sides.at(static_cast<std::size_t>(direction));
}

bool levels_are_exact(const RouteOptions& options) {
  return !options.sources && options.moves != Moves::six &&
         (options.moves != Moves::eight || options.cut_corners);
}

void number_throats(Routes& found, const Extent& extent) {
  const std::vector<Cell>& cut = found.cut;
  DisjointSets groups;
  groups.reset(cut.size());
  for (std::int64_t i = 0; i < std::ssize(cut); ++i) {
    for (int step = 0; step < 13; ++step) {
      const Cell earlier = extent.stacked(extent.voxel(cut[i]) + step_numbered(step));
      const auto other = std::ranges::lower_bound(cut, earlier);
      if (*other == earlier) groups.join(i, other - cut.begin());
    }
  }
  for (std::int64_t i = 0; i < std::ssize(cut); ++i) {
    found.throat.push_back(groups.root(i) == i ? ++found.throats : found.throat[groups.root(i)]);
  }
}

// The width of a flat cell across the direction, or the area of a cell's face. Between masks, that
// must be the same in every direction.
std::optional<double> cell_size_across(const GridView& grid, const RouteOptions& options) {
  const Transform* world = grid.transform();
  if (world == nullptr || world->degrees) return {};
  const Axis along = axis_across(sides_for(options.direction).first);
  double size = 1;
  for (const Axis axis : {&Voxel::plane, &Voxel::row, &Voxel::col}) {
    if (axis == &Voxel::plane && !grid.internal.volume) continue;
    const double side = cell_size_along(axis, *world);
    if (options.sources && std::abs(world->cell_width() - side) > 1e-9 * world->cell_width())
      return {};
    if (axis != along) size *= side;
  }
  return size;
}

// A volume is not turned, since the flow takes any sides.
Direction turned_from(const GridView& grid, const RouteOptions& options) {
  return grid.internal.volume ? Direction::right : options.direction;
}

// `open` is the grid once it faces right.
Flow maximum_flow(const Grid& open, const GridView& grid, const RouteOptions& options,
                  const Work& work) {
  const Extent extent = extent_of(grid);
  const Direction direction = turned_from(grid, options);
  const Work reading = work.part(0.1, 0.1);
  GridView turned = open;
  turned.internal.volume = grid.internal.volume;
  const auto [from, to] = sides_for(extent.is_volume ? options.direction : Direction::right);
  Grid sources = ends_of(options.sources, "sources", turned, from, direction, reading);
  Grid targets = ends_of(options.targets, "targets", turned, to, direction, reading);
  Flow flow(open, extent_of(turned), std::move(sources), std::move(targets), options.moves,
            options.cut_corners);
  if (!options.sources && !extent.is_volume) {
    // Where the levels are not the whole answer, those for 4 moves are most of it.
    std::vector<Route> routes;
    const Work laying = work.part(0.1, 0.4);
    options.moves == Moves::forward
        ? forward_routes(transposed(open), &routes, laying)
        : routes_by_levels(open, levels_are_exact(options) ? options.moves : Moves::four, &routes,
                           laying);
    for (const Route& route : routes) flow.add(route);
  }
  flow.maximise(work.part(0.4, 1));
  return flow;
}

}  // namespace

std::int64_t count_routes(const GridView& grid, const RouteOptions& options) {
  check(grid, options);
  const Work work = Work::of(options);
  if (!options.sources && options.moves == Moves::forward) {
    // There are as many the opposite way.
    Grid columns = is_upright(options.direction) ? BandReader(grid).copy(work.part(0, 0.1))
                                                 : transposed(*WholeGrid(grid, work.part(0, 0.1)));
    return forward_routes(std::move(columns), nullptr, work.part(0.1, 1));
  }
  const Grid open = facing_right(grid, turned_from(grid, options), work.part(0, 0.1));
  return levels_are_exact(options)
             ? routes_by_levels(open, options.moves, nullptr, work.part(0.1, 1))
             : maximum_flow(open, grid, options, work).count();
}

Routes find_routes(const GridView& grid, const RouteOptions& options) {
  check(grid, options);
  const Work work = Work::of(options);
  const Extent extent = extent_of(grid);
  const Direction direction = turned_from(grid, options);
  const Grid open = facing_right(grid, direction, work.part(0, 0.1));
  const Flow flow = maximum_flow(open, grid, options, work);
  Routes found{flow.count()};
  flow.trace(found.routes, found.cut);
  for (Route& route : found.routes) turn_back(route, open.cols(), direction);
  turn_back(found.cut, open.cols(), direction);
  std::ranges::sort(found.routes, {}, [](const Route& route) { return route.front(); });
  std::ranges::sort(found.cut);
  number_throats(found, extent);
  if (const std::optional<double> size = cell_size_across(grid, options)) {
    (extent.is_volume ? found.internal.world_area : found.world_width) =
        *size * static_cast<double>(found.count);
  }
  return found;
}

std::vector<Note> notes_on(const RouteOptions& options) {
  return notes_on_moves(options.moves, options.cut_corners);
}

}  // namespace bitgrid
