// A tile is a block of the quadtree, so the squares that can be seen follow from the tiles alone.
#include "draw/backdrop.hpp"
#include "draw/panels.hpp"
#include "grid/reshape.hpp"
#include "grid/steps.hpp"
#include "textbook/classic.hpp"

namespace bitgrid {
namespace draw {
namespace {

void add_leaf(Canvas& canvas, const Box& box, bool is_mixed, bool is_large_enough) {
  for (auto r = box.top; r < box.bottom && is_mixed; ++r) {
    for (Colour& tile : std::span(&canvas.tiles[r * canvas.cols + box.left], box.cols()))
      tile = mixed(tile, orange, 0.45);
  }
  if (!is_large_enough) return;
  const auto pixel = [&](std::int64_t index) { return static_cast<double>(index * canvas.zoom); };
  canvas.frames.push_back({{pixel(box.left), pixel(box.top)},
                           {pixel(box.right), pixel(box.bottom)},
                           sky,
                           canvas.zoom >= 20 ? 1.0 : 0.0});
}

// A cube may be mixed where its slice is not, so this takes the octree itself.
void add_cubes(Canvas& canvas, const GridView& volume, QuadtreeOptions limits,
               const Progress& progress) {
  const Panels panels(volume);
  const detail::Extent extent = detail::extent_of(volume);
  limits.counts_only = false;
  limits.progress = progress;
  const auto add = [&](const Leaf& leaf) {
    const Voxel first = extent.voxel({leaf.row, leaf.col});
    for (const Panels::View& view : panels.views()) {
      if ((first.*view.through ^ panels.middle().*view.through) >= leaf.size) continue;
      const Cell from = panels.corner_of(view, first);
      const Cell to = panels.corner_of(view, first + Voxel{leaf.size, leaf.size, leaf.size});
      const Box box{from.row, from.col, to.row, to.col};
      if (box.empty()) continue;
      add_leaf(canvas, box, leaf.value == LeafValue::mixed,
               std::min(box.rows(), box.cols()) * canvas.zoom >= 4);
    }
  };
  quadtree(volume, limits).for_each_leaf(add, progress);
}

}  // namespace
}  // namespace draw

Picture draw_quadtree(const GridView& grid, const QuadtreeOptions& limits,
                      const DrawOptions& options) {
  using namespace draw;
  const LevelRange range = LevelRange::of(grid, limits);
  Canvas canvas = canvas_for(grid, options.title);
  const std::vector<LeafValue> values = paint_cells(canvas, grid, paper, slate, options.progress);
  const int tile_level = std::countr_zero(static_cast<Word>(canvas.shrink));
  if (grid.internal.volume) add_cubes(canvas, grid, limits, options.progress);
  if (grid.internal.volume || grid.rows() == 0 || grid.cols() == 0 || range.highest < tile_level)
    return Picture(std::move(canvas));

  textbook::Board sheet(canvas.rows, canvas.cols, textbook::Shade::white);
  std::ranges::transform(values, sheet.cells.begin(),
                         [](LeafValue value) { return static_cast<textbook::Shade>(value); });
  const LevelRange tiles{range.root - tile_level, range.highest - tile_level,
                         std::max(range.lowest - tile_level, 0)};
  textbook::Trace trace(Work(), Grid{});
  for (const Leaf& leaf : cut_sheet(sheet, tiles, textbook::Method::top_down, trace)) {
    const Box box = Box{leaf.row, leaf.col, leaf.row + leaf.size, leaf.col + leaf.size}.within(
        {0, 0, canvas.rows, canvas.cols});
    add_leaf(canvas, box, leaf.value == LeafValue::mixed && range.lowest >= tile_level,
             leaf.size * canvas.zoom >= 4);
  }
  return Picture(std::move(canvas));
}

}  // namespace bitgrid
