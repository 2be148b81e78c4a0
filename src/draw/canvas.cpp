#include "draw/canvas.hpp"

#include <cmath>

#include "bitgrid/detail/output_file.hpp"
#include "bitgrid/draw.hpp"
#include "grid/bits.hpp"

namespace bitgrid {
namespace draw {
namespace {

constexpr std::int64_t most_pixels = 2048;
constexpr std::int64_t wanted_pixels = 1200;
constexpr std::int64_t most_zoom = 48;

}  // namespace

Colour mixed(Colour under, Colour over, double share) {
  for (std::size_t i = 0; i < under.size(); ++i) {
    under[i] = static_cast<std::uint8_t>(std::lrint(under[i] + (over[i] - under[i]) * share));
  }
  return under;
}

Canvas::Canvas(Cell size, std::string name) : title(std::move(name)) {
  const auto side = std::max<std::int64_t>({size.row, size.col, 1});
  while (side > shrink * most_pixels) shrink *= 2;
  zoom = std::clamp<std::int64_t>(wanted_pixels / side, 1, most_zoom);
  rows = std::max<std::int64_t>(divide_up(size.row, shrink), 1);
  cols = std::max<std::int64_t>(divide_up(size.col, shrink), 1);
  tiles.assign(rows * cols, mist);
}

void Canvas::enlarge() {
  const std::int64_t side = std::max(rows, cols);
  zoom = std::min({divide_up(wanted_pixels, side), most_pixels / side, most_zoom});
}

double Canvas::pixels_per_cell() const {
  return static_cast<double>(zoom) / static_cast<double>(shrink);
}

Point Canvas::centre_of(Cell cell) const {
  const auto middle = [&](std::int64_t index) {
    const std::int64_t tile = index / shrink;
    return (static_cast<double>(tile) + 0.5) * static_cast<double>(zoom);
  };
  return {middle(cell.col), middle(cell.row)};
}

void Canvas::add_stroke(std::span<const Cell> cells, double line_width, Colour colour) {
  std::vector<Point> points;
  for (const Cell cell : cells) {
    const Point next = centre_of(cell);
    if (!points.empty() && next == points.back()) continue;
    if (points.size() >= 2) {
      const Point a = points[points.size() - 2];
      const Point b = points.back();
      const bool in_line = (b.x - a.x) * (next.y - b.y) == (b.y - a.y) * (next.x - b.x);
      const bool onward = (b.x - a.x) * (next.x - b.x) + (b.y - a.y) * (next.y - b.y) > 0;
      if (in_line && onward) points.pop_back();
    }
    points.push_back(next);
  }
  if (points.size() == 1) points.push_back(points.front());
  strokes.push_back({std::move(points), line_width, colour});
}

void Canvas::add_grid_lines() {
  if (zoom < 12) return;
  const Point end{static_cast<double>(width()), static_cast<double>(height())};
  for (std::int64_t r = 0; r < rows; ++r)
    frames.push_back({{0, static_cast<double>(r * zoom)}, end, grey});
  for (std::int64_t c = 1; c < cols; ++c)
    frames.push_back({{static_cast<double>(c * zoom), 0}, end, grey});
}

}  // namespace draw

Picture::Picture(draw::Canvas canvas)
    : canvas_(std::make_shared<draw::Canvas>(std::move(canvas))) {}

std::string Picture::png() const { return draw::png_of(*canvas_); }
std::string Picture::svg() const { return draw::svg_of(*canvas_); }

void Picture::save(const std::filesystem::path& path) const {
  io::write_file(path, io::expect_extension(path, {".png", ".svg"}) == ".png" ? png() : svg());
}

}  // namespace bitgrid
