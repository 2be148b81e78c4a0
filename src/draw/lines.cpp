// Pictures of what runs over open cells: a path, or routes.
#include "draw/backdrop.hpp"
#include "path/markers.hpp"
#include "path/query.hpp"

namespace bitgrid {
namespace draw {
namespace {

Canvas open_cells(const GridView& grid, const DrawOptions& options) {
  Canvas canvas(grid, options.title);
  paint_cells(canvas, grid, slate, paper, options.progress);
  canvas.add_grid_lines();
  return canvas;
}

double pixels_of(const Canvas& canvas, double cells, double least) {
  return std::max(least, cells * canvas.pixels_per_cell());
}

void add_end(Canvas& canvas, const GridView& grid, const End& end, Spot::Form form, Colour colour) {
  const std::vector<Cell> cells = cells_of(end, grid, "an end");
  if (end.side) return canvas.add_stroke(cells, pixels_of(canvas, 0.2, 5), colour);
  const double least = 4 + static_cast<double>(std::max(canvas.width(), canvas.height())) / 250;
  const double radius = pixels_of(canvas, 0.32, least);
  for (const Cell cell : cells)
    canvas.spots.push_back({canvas.centre_of(cell), radius + 2, paper, form});
  for (const Cell cell : cells)
    canvas.spots.push_back({canvas.centre_of(cell), radius, colour, form});
}

Picture with_path(Canvas canvas, const GridView& grid, const End& start, const End& goal,
                  const Path& path) {
  if (path) canvas.add_stroke(path.cells, pixels_of(canvas, 0.3, 3), vermilion);
  const bool walked = !path.cells.empty();
  add_end(canvas, grid, walked ? path.cells.front() : start, Spot::Form::disc, green);
  add_end(canvas, grid, walked ? path.cells.back() : goal, Spot::Form::square, blue);
  if (path.nearest_open) {
    canvas.spots.push_back({canvas.centre_of(*path.nearest_open), pixels_of(canvas, 0.3, 6), orange,
                            Spot::Form::ring});
  }
  if (path.gap) {
    const double radius = pixels_of(canvas, path.max_radius.value_or(0) + 0.5, 14);
    canvas.spots.push_back({canvas.centre_of(*path.gap), radius, vermilion, Spot::Form::ring});
  }
  return Picture(std::move(canvas));
}

}  // namespace
}  // namespace draw

Picture draw_grid(const GridView& grid, const DrawOptions& options) {
  return Picture(draw::open_cells(grid, options));
}

Picture draw_path(const GridView& grid, const End& start, const End& goal, const Path& path,
                  const DrawOptions& options) {
  return draw::with_path(draw::open_cells(with_markers_open(grid), options), grid, start, goal,
                         path);
}

Picture draw_path(const GridView& grid, const End& start, const End& goal,
                  const textbook::MarkedPath& path, const DrawOptions& options) {
  if (std::ssize(path.marks) != grid.rows() * grid.cols())
    throw InvalidArgument("the marks are of another grid");
  draw::Canvas canvas = draw::open_cells(with_markers_open(grid), options);
  for (std::int64_t i = 0; i < std::ssize(path.marks); ++i) {
    if (path.marks[i] != textbook::Mark::dead_end) continue;
    canvas.tiles[canvas.tile_of({i / grid.cols(), i % grid.cols()})] =
        draw::mixed(draw::paper, draw::sky, 0.5);
  }
  return draw::with_path(std::move(canvas), grid, start, goal, path);
}

Picture draw_routes(const GridView& grid, const Routes& routes, const DrawOptions& options) {
  using namespace draw;
  Canvas canvas = open_cells(grid, options);
  constexpr std::array colours{blue, sky, green};
  for (std::size_t i = 0; i < routes.routes.size(); ++i) {
    canvas.add_stroke(routes.routes[i], pixels_of(canvas, 0.35, 1.2), colours[i % colours.size()]);
  }
  for (const Cell cell : routes.cut) {
    canvas.spots.push_back(
        {canvas.centre_of(cell), pixels_of(canvas, 0.36, 3), vermilion, Spot::Form::square});
  }
  return Picture(std::move(canvas));
}

}  // namespace bitgrid
