// Pictures of what runs over open cells: a path, or routes.
#include "bitgrid/detail/paths.hpp"
#include "draw/backdrop.hpp"
#include "draw/panels.hpp"
#include "draw/path_backdrop.hpp"
#include "path/markers.hpp"
#include "path/query.hpp"

namespace bitgrid {
namespace draw {
namespace {

// The open cells, and where cells lie on them: once in a flat grid, and in each view of a volume.
class Ground {
 public:
  Ground(const GridView& grid, const DrawOptions& options)
      : grid_(grid),
        panels_(Panels::of(grid)),
        canvas(panels_ ? panels_->canvas(options.title, Shows::all_depths)
                       : Canvas(grid, options.title)) {
    if (panels_) {
      GridView open = grid;
      if (options.cost)
        open = detail::passable_cells(grid, {.progress = options.progress, .cost = options.cost});
      open.internal.volume = grid.internal.volume;
      panels_->paint_cells(canvas, open, Shows::all_depths, slate, paper, options.progress);
    } else {
      paint_under_path(canvas, grid, options);
      canvas.add_grid_lines();
    }
  }

  [[nodiscard]] double pixels_of(double cells, double least) const {
    return std::max(least, cells * canvas.pixels_per_cell());
  }

  void add_line(std::span<const Cell> cells, double width, Colour colour) {
    for_each_view(cells,
                  [&](std::span<const Cell> seen) { canvas.add_stroke(seen, width, colour); });
  }

  void add_spots(std::span<const Cell> cells, double radius, Colour colour, Spot::Form form) {
    for_each_view(cells, [&](std::span<const Cell> seen) {
      for (const Cell cell : seen)
        canvas.spots.push_back({canvas.centre_of(cell), radius, colour, form});
    });
  }

  void add_end(const End& end, Spot::Form form, Colour colour) {
    const std::vector<Cell> cells = cells_of(end, grid_, "an end");
    if (end.side && !cells.empty()) {
      return for_each_view(std::array{cells.front(), cells.back()},
                           [&](std::span<const Cell> seen) {
                             // A side that is seen from the front has no line.
                             if (seen[0].row == seen[1].row || seen[0].col == seen[1].col)
                               canvas.add_stroke(seen, pixels_of(0.2, 5), colour);
                           });
    }
    const double least = 4 + static_cast<double>(std::max(canvas.width(), canvas.height())) / 250;
    add_spots(cells, pixels_of(0.32, least) + 2, paper, form);
    add_spots(cells, pixels_of(0.32, least), colour, form);
  }

  // On a disc, which stays within the picture.
  void add_number(Cell cell, std::size_t number) {
    const int scale = 2 + static_cast<int>(std::max(canvas.width(), canvas.height()) / 1200);
    const double radius = 8.0 * scale;
    const auto inside = [&](double at, std::int64_t size) {
      return std::max(radius, std::min(at, static_cast<double>(size) - radius));
    };
    const Point at = canvas.centre_of(cell);
    const Point centre{inside(at.x, canvas.width()), inside(at.y, canvas.height())};
    canvas.spots.push_back({centre, radius + 1.5, ink, Spot::Form::disc});
    canvas.spots.push_back({centre, radius, yellow, Spot::Form::disc});
    canvas.captions.push_back({centre, std::to_string(number), scale});
  }

 private:
  template <class Add>
  void for_each_view(std::span<const Cell> cells, const Add& add) const {
    if (!panels_) return add(cells);
    std::vector<Cell> seen(cells.size());
    for (const Panels::View& view : panels_->views()) {
      std::ranges::transform(cells, seen.begin(), [&](Cell cell) {
        return panels_->tile_of(view, extent_of(grid_).voxel(cell));
      });
      add(seen);
    }
  }

  GridView grid_;
  std::optional<Panels> panels_;

 public:
  Canvas canvas;
};

Picture with_path(Ground ground, const End& start, const End& goal, const Path& path,
                  std::span<const Cell> waypoints) {
  if (path && waypoints.empty()) ground.add_line(path.cells, ground.pixels_of(0.3, 3), vermilion);
  if (path && !waypoints.empty()) {
    ground.add_line(path.cells, ground.pixels_of(0.15, 2), orange);
    ground.add_line(waypoints, ground.pixels_of(0.2, 3), vermilion);
    ground.add_spots(waypoints, ground.pixels_of(0.25, 6), vermilion, Spot::Form::disc);
  }
  const bool walked = !path.cells.empty();
  ground.add_end(walked ? path.cells.front() : start, Spot::Form::disc, green);
  ground.add_end(walked ? path.cells.back() : goal, Spot::Form::square, blue);
  if (path.nearest_open)
    ground.add_spots({&*path.nearest_open, 1}, ground.pixels_of(0.3, 6), orange, Spot::Form::ring);
  if (path.gap) {
    const double radius = ground.pixels_of(path.max_radius.value_or(0) + 0.5, 14);
    ground.add_spots({&*path.gap, 1}, radius, vermilion, Spot::Form::ring);
  }
  return Picture(std::move(ground.canvas));
}

}  // namespace
}  // namespace draw

Picture draw_grid(const GridView& grid, const DrawOptions& options) {
  using namespace draw;
  if (!grid.internal.volume) {
    Ground ground(grid, options);
    for (std::size_t i = 0; i < options.numbered.size(); ++i)
      ground.add_number(options.numbered[i], i + 1);
    return Picture(std::move(ground.canvas));
  }
  Canvas canvas = canvas_for(grid, options.title);
  paint_cells(canvas, grid, slate, paper, options.progress);
  return Picture(std::move(canvas));
}

Picture draw_path(const GridView& grid, const End& start, const End& goal, const Path& path,
                  const DrawOptions& options) {
  // Costs are read from the grid's own values, which a copy with open markers lacks.
  return draw::with_path({options.cost ? grid : with_markers_open(grid), options}, start, goal,
                         path, options.waypoints);
}

Picture draw_path(const GridView& grid, const End& start, const End& goal,
                  const textbook::MarkedPath& path, const DrawOptions& options) {
  if (std::ssize(path.marks) != grid.rows() * grid.cols() || grid.internal.volume)
    throw InvalidArgument("the marks are of another grid");
  draw::Ground ground(with_markers_open(grid), options);
  for (std::int64_t i = 0; i < std::ssize(path.marks); ++i) {
    if (path.marks[i] != textbook::Mark::dead_end) continue;
    ground.canvas.tiles[ground.canvas.tile_of({i / grid.cols(), i % grid.cols()})] =
        draw::mixed(draw::paper, draw::sky, 0.5);
  }
  return draw::with_path(std::move(ground), start, goal, path, options.waypoints);
}

Picture draw_routes(const GridView& grid, const Routes& routes, const DrawOptions& options) {
  using namespace draw;
  Ground ground(grid, options);
  constexpr std::array colours{blue, sky, green};
  for (std::size_t i = 0; i < routes.routes.size(); ++i)
    ground.add_line(routes.routes[i], ground.pixels_of(0.35, 1.2), colours[i % colours.size()]);
  ground.add_spots(routes.cut, ground.pixels_of(0.36, 3), vermilion, Spot::Form::square);
  return Picture(std::move(ground.canvas));
}

}  // namespace bitgrid
