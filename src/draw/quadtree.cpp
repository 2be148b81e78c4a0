// A tile is a block of the quadtree, so the squares that can be seen follow from the tiles alone.
#include "draw/backdrop.hpp"
#include "grid/reshape.hpp"
#include "textbook/classic.hpp"

namespace bitgrid {

Picture draw_quadtree(const GridView& grid, const QuadtreeOptions& limits,
                      const DrawOptions& options) {
  using namespace draw;
  const LevelRange range = LevelRange::of(grid, limits);
  Canvas canvas(grid, options.title);
  const std::vector<LeafValue> values = paint_cells(canvas, grid, paper, slate, options.progress);
  const int tile_level = std::countr_zero(static_cast<Word>(canvas.shrink));
  if (grid.rows() == 0 || grid.cols() == 0 || range.highest < tile_level)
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
    const bool is_mixed = leaf.value == LeafValue::mixed && range.lowest >= tile_level;
    for (auto r = box.top; r < box.bottom && is_mixed; ++r) {
      for (Colour& tile : std::span(&canvas.tiles[r * canvas.cols + box.left], box.cols()))
        tile = mixed(tile, orange, 0.45);
    }
    if (leaf.size * canvas.zoom < 4) continue;
    const auto pixel = [&](std::int64_t index) { return static_cast<double>(index * canvas.zoom); };
    canvas.frames.push_back({{pixel(box.left), pixel(box.top)},
                             {pixel(box.right), pixel(box.bottom)},
                             sky,
                             canvas.zoom >= 20 ? 1.0 : 0.0});
  }
  return Picture(std::move(canvas));
}

}  // namespace bitgrid
