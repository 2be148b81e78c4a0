#include "grid/bands.hpp"

#include <algorithm>

namespace bitgrid {

std::int64_t usual_band_height(std::int64_t cols) {
  constexpr std::int64_t usual_cells = 1 << 18;  // The runs of such a band stay in the cache.
  constexpr std::int64_t most_cells = 1 << 22;
  cols = std::max<std::int64_t>(cols, 64);
  // Wide grids get more cells in a band, since every seam is joined by one thread.
  return std::max(usual_cells / cols, std::clamp<std::int64_t>(most_cells / cols, 1, 32));
}

std::int64_t usual_band_planes(const Extent& volume) {
  constexpr std::int64_t usual_cells = 1 << 21;
  constexpr std::int64_t most_cells = 1 << 24;
  const std::int64_t cells =
      volume.layer_rows() * 64 * std::max<std::int64_t>(words_for(volume.cols), 1);
  // A seam costs as much as several planes, and is joined by one thread.
  return std::max(usual_cells / cells, std::clamp<std::int64_t>(most_cells / cells, 1, 32));
}

void heighten_bands(GridView& view, const Work& work) {
  constexpr std::int64_t most_cells = 1 << 22;
  constexpr std::int64_t bands_of_a_thread = 8;
  if (view.internal.volume || view.internal.band_height > 0) return;
  const std::int64_t height = 2 * band_height(view);
  const std::int64_t bands = divide_up(view.rows(), height);
  const int workers = work.workers(band_count(view));
  if (height * view.cols() <= most_cells && (workers == 1 || bands >= bands_of_a_thread * workers))
    view.internal.band_height = height;
}

}  // namespace bitgrid
