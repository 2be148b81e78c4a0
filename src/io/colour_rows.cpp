#include "io/colour_rows.hpp"

#include "grid/arrays.hpp"
#include "grid/bits.hpp"
#include "io/tones.hpp"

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

std::span<const ColourRows::Colour> ColourRows::read(std::int64_t row) {
  const Layout& layout = raster_.layout;
  const std::uint8_t* cells = raster_.read_row(row);
  const int first = static_cast<int>(channel_.value_or(0));
  const int step = layout.colours == Colours::rgb && !channel_ ? 1 : 0;
  const double scale = 255 / layout.white;
  with_type(layout.type, [&]<class T>(T) {
    for (std::int64_t c = 0; c < layout.cols; ++c) {
      const auto sample = [&](int i) -> double {
        return layout.packed ? cells[c / 8] >> (7 - c % 8) & 1
                             : load<T>(cells + (c * layout.channels + i) * sizeof(T));
      };
      Colour& colour = colours_[c];
      if (layout.colours == Colours::palette) {
        std::ranges::copy(colour_at(layout, sample(0)), colour.begin());
        continue;
      }
      bool clear = !layout.transparent.empty();
      for (int i = 0; i < 3; ++i) {
        const double stored = sample(first + i * step);
        colour[i] =
            (layout.colours == Colours::min_is_white ? layout.white - stored : stored) * scale;
        clear = clear && stored == layout.transparent[static_cast<std::size_t>(i) * step];
      }
      colour[3] = layout.alpha >= 0 ? sample(layout.alpha) * scale : (clear ? 0 : 255);
    }
  });
  return colours_;
}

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
