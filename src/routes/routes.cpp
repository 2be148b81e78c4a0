// Turns the grid so that routes go right, picks the method, and turns the answer back.
#include "bitgrid/routes.hpp"

#include <fmt/format.h>

#include "base/disjoint_sets.hpp"
#include "bitgrid/detail/checks.hpp"
#include "bitgrid/error.hpp"
#include "grid/band_reader.hpp"
#include "grid/steps.hpp"
#include "path/query.hpp"
#include "routes/flow.hpp"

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
  if (options.moves != Moves::forward && options.moves != Moves::four &&
      options.moves != Moves::eight) {
    throw InvalidArgument("routes take forward, 4 or 8 moves");
  }
  if (options.sources.has_value() != options.targets.has_value()) {
    throw InvalidArgument("give both sources and targets, or neither");
  }
  const auto check_mask = [&](const std::optional<GridView>& mask, std::string_view what) {
    if (mask)
      check_same_size(std::string(what), mask->rows(), mask->cols(), grid.rows(), grid.cols());
  };
  check_mask(options.sources, "the mask of sources");
  check_mask(options.targets, "the mask of targets");
}

// The mask, or else one column.
Grid ends_of(const std::optional<GridView>& mask, std::string_view what, const Grid& open,
             std::int64_t col, Direction direction, const Work& work) {
  if (mask) {
    Grid ends = facing_right(*mask, direction, work);
    if (ends.count() == 0)
      throw InvalidArgument(fmt::format("the mask of {} selects no cell", what));
    return ends;
  }
  Grid ends(open.rows(), open.cols());
  for (std::int64_t r = 0; r < open.rows() && open.cols() > 0; ++r) ends.set({r, col});
  return ends;
}

bool levels_are_exact(const RouteOptions& options) {
  return !options.sources && (options.moves != Moves::eight || options.cut_corners);
}

void number_throats(Routes& found) {
  const std::vector<Cell>& cut = found.cut;
  DisjointSets groups;
  groups.reset(cut.size());
  for (std::int64_t i = 0; i < std::ssize(cut); ++i) {
    for (const int earlier : {west, west + 1, north, north + 1}) {
      const auto other = std::ranges::lower_bound(cut, cut[i] + compass[earlier]);
      if (*other == cut[i] + compass[earlier]) groups.join(i, other - cut.begin());
    }
  }
  for (std::int64_t i = 0; i < std::ssize(cut); ++i) {
    found.throat.push_back(groups.root(i) == i ? ++found.throats : found.throat[groups.root(i)]);
  }
}

std::optional<double> cell_size_across(const Transform* transform, const RouteOptions& options) {
  if (transform == nullptr || transform->degrees) return {};
  const double width = transform->cell_width();
  const double height = transform->cell_height();
  if (options.sources && std::abs(width - height) > 1e-9 * width) return {};
  return is_upright(options.direction) ? width : height;
}

Routes solve(const GridView& grid, const RouteOptions& options, bool count_only) {
  check(grid, options);
  const Work work = Work::of(options);
  const Direction direction = options.direction;
  const Grid open = facing_right(grid, direction, work.part(0, 0.1));
  if (count_only && levels_are_exact(options)) {
    return {routes_by_levels(open, options.moves, nullptr, work.part(0.1, 1))};
  }
  const Work reading = work.part(0.1, 0.1);
  const Grid sources = ends_of(options.sources, "sources", open, 0, direction, reading);
  const Grid targets =
      ends_of(options.targets, "targets", open, open.cols() - 1, direction, reading);
  Flow flow(open, sources, targets, options.moves, options.cut_corners);
  if (!options.sources) {
    // Where the levels are not the whole answer, those for 4 moves are most of it.
    std::vector<Route> routes;
    routes_by_levels(open, levels_are_exact(options) ? options.moves : Moves::four, &routes,
                     work.part(0.1, 0.4));
    for (const Route& route : routes) flow.add(route);
  }
  flow.maximise(work.part(0.4, 1));
  Routes found{flow.count()};
  if (count_only) return found;
  flow.trace(found.routes, found.cut);
  for (Route& route : found.routes) turn_back(route, open.cols(), direction);
  turn_back(found.cut, open.cols(), direction);
  std::ranges::sort(found.routes, {}, [](const Route& route) { return route.front(); });
  std::ranges::sort(found.cut);
  number_throats(found);
  if (const std::optional<double> size = cell_size_across(grid.transform(), options)) {
    found.world_width = *size * static_cast<double>(found.count);
  }
  return found;
}

}  // namespace

std::int64_t count_routes(const GridView& grid, const RouteOptions& options) {
  return solve(grid, options, true).count;
}

Routes find_routes(const GridView& grid, const RouteOptions& options) {
  return solve(grid, options, false);
}

std::vector<Note> notes_on(const RouteOptions& options) {
  return notes_on_moves(options.moves, options.cut_corners);
}

}  // namespace bitgrid
