#include "select/colour_markers.hpp"

#include "formats/colour_rows.hpp"
#include "grid/bits.hpp"
#include "grid/reshape.hpp"

namespace bitgrid::io {
namespace {

// Walls may be coloured too. But they span the picture, or cross each row often, or are most of
// what is closed.
std::vector<Cell> largest_spot(const Grid& coloured, const Grid& open) {
  const Grid spot = filter_blobs(coloured, {.largest = 1});
  std::vector<Cell> cells;
  Box box;
  std::int64_t runs = 0;
  for_each_cell(spot, [&](Cell cell) {
    cells.push_back(cell);
    box = box.with(cell);
    runs += spot.at({cell.row, cell.col - 1}) ? 0 : 1;
  });
  const std::int64_t side = std::max(spot.rows(), spot.cols());
  Grid closed = open;
  closed.invert();
  const std::int64_t all_closed = closed.count();
  keep_common(closed, coloured);
  if (2 * std::max(box.rows(), box.cols()) > side || runs > 3 * box.rows() ||
      (runs > box.rows() && 3 * closed.count() > 2 * all_closed) ||
      4 * std::ssize(cells) < coloured.count())
    cells.clear();
  return cells;
}

}  // namespace

Markers find_colour_markers(Raster& raster, const Grid& open) {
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
  return {largest_spot(greens, open), largest_spot(reds, open)};
}

}  // namespace bitgrid::io
