#include "bitgrid/detail/packing.hpp"

#include "grid/band_reader.hpp"
#include "simd/pack.hpp"

namespace bitgrid::detail {

Grid packed(const GridView& grid, const Work& work) { return BandReader(grid).copy(work); }

std::optional<Grid> valid_cells(const GridView& grid, const Work& work) {
  BandReader reader(grid);
  if (!reader.has_nodata()) return {};
  Grid valid(grid.rows(), grid.cols());
  std::vector<Band> bands(work.workers(band_count(grid)));
  run_tasks(band_count(grid), work, [&](const Task& task) {
    Band& band = bands[task.worker];
    reader.read(task, band_height(grid), true, band);
    std::copy_n(band.valid, band.rows * valid.words_per_row(), valid.row(band.first_row).data());
  });
  if (valid.count() == grid.rows() * grid.cols()) return {};
  return valid;
}

std::int64_t pack_symbol(std::string_view text, char symbol, std::span<Word> bits) {
  simd::pack_range(ValueType::uint8, text.data(), text.size(), &symbol, &symbol, bits.data());
  return simd::popcount(bits.data(), bits.size());
}

}  // namespace bitgrid::detail
