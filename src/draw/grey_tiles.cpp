#include "draw/grey_tiles.hpp"

#include <cmath>

#include "formats/source.hpp"
#include "grid/arrays.hpp"
#include "grid/band_reader.hpp"
#include "map/read.hpp"
#include "morphology/grey_filters.hpp"
#include "select/raster_selection.hpp"

namespace bitgrid::draw {
namespace {

// Gives each tile that shows a cell of this row shade_at(column), unless `valid` says it is nodata.
template <class ShadeAt>
void sample_row(const Canvas& canvas, const std::optional<Panels>& panels, std::int64_t row,
                const Word* valid, const ShadeAt& shade_at, std::vector<float>& shades) {
  const auto take = [&](std::size_t tile, std::int64_t col) {
    if (valid == nullptr || test_bit(valid, col)) shades[tile] = static_cast<float>(shade_at(col));
  };
  if (panels) return panels->for_each_tile(row, Shows::slices, take);
  for (std::int64_t c = 0; row % canvas.shrink == 0 && c < canvas.cols; ++c)
    take(canvas.tile_of({row, c * canvas.shrink}), c * canvas.shrink);
}

}  // namespace

GreyTiles GreyTiles::of_file(const Canvas& canvas, const std::optional<Panels>& panels,
                             const MapFile& file) {
  const io::Source& source = MapFileAccess::source(file);
  const io::Layout& layout = source.raster->layout;
  io::CellValues values(*source.raster, io::Quantity::shade,
                        io::channel_of(*source.file, layout, {.channel = source.channel}));
  std::vector<Word> valid(words_for(layout.cols));
  GreyTiles tiles;
  tiles.shades_.assign(canvas.tiles.size(), NAN);
  for (std::int64_t r = 0; r < layout.rows && layout.cols > 0; ++r) {
    values.read(r);
    values.pack_valid(valid.data());
    sample_row(
        canvas, panels, r, valid.data(), [&](std::int64_t col) { return values.exact_shade(col); },
        tiles.shades_);
  }
  return tiles;
}

GreyTiles GreyTiles::of_values(const Canvas& canvas, const std::optional<Panels>& panels,
                               const GridView& image, const Progress& progress) {
  BandReader reader(image, detail::Colour::luma);
  const bool min_is_white = image.internal.values && image.internal.values->storage().min_is_white;
  GreyTiles tiles;
  tiles.shades_.assign(canvas.tiles.size(), NAN);
  Band band;
  run_tasks(image.cols() == 0 ? 0 : band_count(image), Work(1, &progress), [&](const Task& task) {
    reader.read_values(task, band_height(image), band);
    for (std::int64_t r = 0; r < band.rows; ++r) {
      const auto shade_at = [&](std::int64_t col) {
        return with_type(band.values.type, [&]<class T>(T) {
          return static_cast<double>(load<T>(address_of(band.values, r, col))) *
                 (min_is_white ? -1 : 1);
        });
      };
      sample_row(canvas, panels, band.first_row + r,
                 band.valid == nullptr ? nullptr : band.valid + r * words_for(image.cols()),
                 shade_at, tiles.shades_);
    }
  });
  return tiles;
}

bool GreyTiles::is_a_mask() const { return count_different(shades_) < 3; }

void GreyTiles::paint(Canvas& canvas) const {
  std::vector<float> known;
  std::ranges::copy_if(shades_, std::back_inserter(known),
                       [](float shade) { return std::isfinite(shade); });
  if (known.empty()) return;
  const auto range_without = [&](std::int64_t outliers) {
    std::ranges::nth_element(known, known.begin() + outliers);
    const double darkest = known[outliers];
    std::ranges::nth_element(known, known.end() - 1 - outliers);
    return std::pair(darkest, *(known.end() - 1 - outliers) - darkest);
  };
  // A few hot pixels must not turn the rest black.
  const auto usual = range_without(std::ssize(known) / 1000);
  const auto [darkest, range] = usual.second > 0 ? usual : range_without(0);
  for (std::size_t i = 0; i < shades_.size(); ++i) {
    if (std::isnan(shades_[i])) continue;
    const double share = range > 0 ? std::clamp((shades_[i] - darkest) / range, 0.0, 1.0)
                                   : static_cast<double>(shades_[i] > 0);
    canvas.tiles[i] = mixed(ink, paper, share);
  }
}

}  // namespace bitgrid::draw
