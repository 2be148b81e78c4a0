#include "draw/backdrop.hpp"

#include "draw/panels.hpp"
#include "grid/band_reader.hpp"

namespace bitgrid::draw {
namespace {

void count_into_tiles(const Word* row, std::int64_t cols, std::int64_t shrink,
                      std::span<std::int64_t> counts) {
  const std::int64_t step = std::min<std::int64_t>(shrink, 64);
  const int shift = std::countr_zero(static_cast<Word>(shrink));
  for (std::int64_t c = 0; c < cols; c += step)
    counts[c >> shift] += std::popcount(row[c >> 6] >> (c & 63) & low_bits(step));
}

}  // namespace

std::vector<LeafValue> paint_cells(Canvas& canvas, const GridView& grid, Colour unselected,
                                   Colour selected, const Progress& progress) {
  if (grid.internal.volume) {
    Panels(grid).paint_cells(canvas, grid, Shows::slices, unselected, selected, progress);
    return {};
  }
  std::vector<LeafValue> values(canvas.tiles.size());
  if (grid.cols() == 0) return values;
  std::vector<std::int64_t> counts(canvas.cols);
  std::vector<std::int64_t> valid(canvas.cols);
  BandReader reader(grid);
  const auto finish_tiles = [&](std::int64_t last_row) {
    for (std::int64_t c = 0; c < canvas.cols; ++c) {
      const std::int64_t cells =
          (last_row % canvas.shrink + 1) * std::min(canvas.shrink, grid.cols() - c * canvas.shrink);
      const std::size_t tile = canvas.tile_of({last_row, c * canvas.shrink});
      const bool nodata = reader.has_nodata() && valid[c] == 0;
      canvas.tiles[tile] = nodata
                               ? mist
                               : mixed(unselected, selected,
                                       static_cast<double>(counts[c]) / static_cast<double>(cells));
      if (counts[c] > 0) values[tile] = counts[c] == cells ? LeafValue::selected : LeafValue::mixed;
      counts[c] = valid[c] = 0;
    }
  };
  Band band;
  const std::int64_t words = words_for(grid.cols());
  run_tasks(band_count(grid), Work(1, &progress), [&](const Task& task) {
    reader.read(task, band_height(grid), true, band);
    for (std::int64_t r = 0; r < band.rows; ++r) {
      count_into_tiles(band.cells + r * words, grid.cols(), canvas.shrink, counts);
      if (band.valid != nullptr)
        count_into_tiles(band.valid + r * words, grid.cols(), canvas.shrink, valid);
      const std::int64_t row = band.first_row + r;
      if ((row + 1) % canvas.shrink == 0 || row + 1 == grid.rows()) finish_tiles(row);
    }
  });
  return values;
}

Canvas canvas_for(const GridView& grid, std::string title) {
  return grid.internal.volume ? Panels(grid).canvas(std::move(title), Shows::slices)
                              : Canvas(grid, std::move(title));
}

}  // namespace bitgrid::draw
