#include "draw/path_backdrop.hpp"

#include <cmath>

#include "bitgrid/detail/checks.hpp"
#include "draw/backdrop.hpp"
#include "draw/grey_tiles.hpp"
#include "formats/colour_rows.hpp"
#include "map/kept_file.hpp"
#include "path/spread/terrain.hpp"

namespace bitgrid::draw {
namespace {

// Each tile is the mean of its cells. What is transparent shows paper, unless all else is as light.
void paint_colours(Canvas& canvas, const io::Source& source, const Work& work) {
  const io::Layout& layout = source.raster->layout;
  io::ColourRows rows(*source.raster, source.channel);
  struct Sums {
    std::array<float, 3> colour;
    float opacity, cells;
  };
  std::vector<Sums> sums(canvas.tiles.size());
  double darkest = 255;
  Pulse pulse(work, static_cast<double>(layout.rows * layout.cols));
  for (std::int64_t r = 0; r < layout.rows; ++r, pulse.step(layout.cols)) {
    const std::span<const io::ColourRows::Colour> row = rows.read(r);
    for (std::int64_t c = 0; c < layout.cols; ++c) {
      Sums& tile = sums[canvas.tile_of({r, c})];
      const double opacity = row[c][3] / 255;
      for (int i = 0; i < 3; ++i) tile.colour[i] += static_cast<float>(row[c][i] * opacity);
      tile.opacity += static_cast<float>(opacity);
      ++tile.cells;
      if (opacity > 0.5) darkest = std::min({darkest, row[c][0], row[c][1], row[c][2]});
    }
  }
  const Colour ground = darkest > 200 ? slate : paper;
  std::ranges::transform(sums, canvas.tiles.begin(), [&](const Sums& tile) {
    Colour colour = ground;
    for (int i = 0; i < 3 && tile.cells > 0; ++i) {
      const float sum =
          tile.colour[i] + (tile.cells - tile.opacity) * static_cast<float>(ground[i]);
      colour[i] = static_cast<std::uint8_t>(std::clamp(std::lround(sum / tile.cells), 0L, 255L));
    }
    return colour;
  });
}

// Returns false if the image's file has gone.
bool paint_image(Canvas& canvas, const GridView& image, const Progress& progress) try {
  if (const auto* file = dynamic_cast<const io::FileValues*>(image.internal.values.get())) {
    const std::unique_ptr<io::Source> source = io::source_of(file->kept());
    if (source->raster && source->raster->layout.content == io::Content::picture) {
      paint_colours(canvas, *source, Work(1, &progress));
      return true;
    }
  }
  GreyTiles::of_values(canvas, {}, image, progress).paint(canvas);
  return true;
} catch (const FileError&) {
  return false;
}

// By their rank, since costs may differ by many powers of ten.
void paint_costs(Canvas& canvas, const GridView& grid, const Costs& given, const Work& work) {
  const TerrainReader reader(grid, given, work.part(0, 0));
  std::vector<double> costs(canvas.tiles.size(), NAN);
  Pulse pulse(work, static_cast<double>(canvas.rows * grid.cols()));
  for (std::int64_t r = 0; r < grid.rows(); r += canvas.shrink, pulse.step(grid.cols())) {
    const Terrain row = reader.read({r, 0, r + 1, grid.cols()}, Work(1));
    for (std::int64_t c = 0; c < grid.cols(); c += canvas.shrink) {
      if (row.open.at({0, c})) costs[canvas.tile_of({r, c})] = row.costs.plane.at(c);
    }
  }
  std::vector<double> sorted = costs;
  std::erase_if(sorted, [](double cost) { return std::isnan(cost); });
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  std::ranges::transform(costs, canvas.tiles.begin(), [&](double cost) {
    const auto rank = static_cast<double>(std::ranges::lower_bound(sorted, cost) - sorted.begin());
    const double most = std::max(static_cast<double>(sorted.size()) - 1, 1.0);
    return std::isnan(cost) ? slate : mixed(paper, sky, rank / most);
  });
}

}  // namespace

void paint_under_path(Canvas& canvas, const GridView& grid, const DrawOptions& options) {
  if (options.image) {
    check_same_extent("the image", extent_of(*options.image), extent_of(grid));
    if (paint_image(canvas, *options.image, options.progress)) return;
  }
  if (options.cost) return paint_costs(canvas, grid, *options.cost, Work(1, &options.progress));
  paint_cells(canvas, grid, slate, paper, options.progress);
}

}  // namespace bitgrid::draw
