#include "select/colour_markers.hpp"

#include "formats/colour_rows.hpp"
#include "grid/bits.hpp"
#include "grid/reshape.hpp"

namespace bitgrid::io {
namespace {

// Walls may be coloured too, but they span the picture.
std::vector<Cell> largest_spot(const Grid& coloured) {
  const Grid spot = filter_blobs(coloured, {.largest = 1});
  std::vector<Cell> cells;
  Box box;
  for_each_cell(spot, [&](Cell cell) {
    cells.push_back(cell);
    box = box.with(cell);
  });
  const std::int64_t side = std::max(spot.rows(), spot.cols());
  if (2 * std::max(box.rows(), box.cols()) > side || 4 * std::ssize(cells) < coloured.count())
    cells.clear();
  return cells;
}

}  // namespace

Markers find_colour_markers(Raster& raster) {
  const Layout& layout = raster.layout;
  if (layout.colours != Colours::rgb && layout.colours != Colours::palette) return {};
  Grid greens(layout.rows, layout.cols);
  Grid reds(layout.rows, layout.cols);
  ColourRows colours(raster);
  for (std::int64_t r = 0; r < layout.rows; ++r) {
    const std::span<const ColourRows::Colour> row = colours.read(r);
    for (std::int64_t c = 0; c < layout.cols; ++c) {
      const auto [red, green, blue, alpha] = row[c];
      if (alpha >= 128 && green > std::max(red, blue) + 40) greens.set({r, c});
      if (alpha >= 128 && red > std::max(green, blue) + 70) reds.set({r, c});
    }
  }
  return {largest_spot(greens), largest_spot(reds)};
}

}  // namespace bitgrid::io
