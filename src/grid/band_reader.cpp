#include "grid/band_reader.hpp"

#include "grid/arrays.hpp"

namespace bitgrid {

std::int64_t usual_band_height(std::int64_t cols) {
  constexpr std::int64_t usual_cells = 1 << 18;  // The runs of such a band stay in the cache.
  constexpr std::int64_t most_cells = 1 << 22;
  cols = std::max<std::int64_t>(cols, 64);
  // Wide grids get more cells in a band, since every seam is joined by one thread.
  return std::max(usual_cells / cols, std::clamp<std::int64_t>(most_cells / cols, 1, 32));
}

bool BandReader::has_nodata() const {
  if (streams()) return view_.source_->has_nodata();
  return grid() != nullptr ? view_.valid_ != nullptr : is_float(view_.array_.type);
}

void BandReader::fill(const Task& task, const Band& band, Word* cells, Word* valid) {
  if (!streams()) {
    const ArrayView part =
        part_of(view_.array_, {band.first_row, 0, band.first_row + band.rows, view_.cols()});
    pack_array(part, Packing::nonzero, cells);
    if (valid != nullptr) pack_array(part, Packing::not_nan, valid);
    return;
  }
  const std::size_t words = words_for(view_.cols());
  task.in_order(turn_, [&] {
    for (std::int64_t r = 0; r < band.rows; ++r) {
      view_.source_->read_row(
          band.first_row + r, {cells + r * words, words},
          valid == nullptr ? std::span<Word>() : std::span(valid + r * words, words));
      trim_row(cells + r * words, view_.cols());
    }
  });
}

// Empty unless the rows follow each other in memory, and would fit the second-level cache.
std::span<const char> BandReader::plain_rows(std::int64_t first, std::int64_t count) const {
  constexpr std::int64_t most_bytes = 1 << 18;
  const ArrayView& array = view_.array_;
  const bool plain = array.data != nullptr && array.row_stride == array.cols * size_of(array.type);
  if (!plain || first + count > array.rows || count * array.row_stride > most_bytes) return {};
  return {address_of(array, first, 0), static_cast<std::size_t>(count * array.row_stride)};
}

void BandReader::read(const Task& task, std::int64_t height, bool with_valid, Band& band,
                      Grid* copy) {
  band.upcoming =
      plain_rows(2 * task.index * height - band.first_row + (task.index == 0 ? height : 0), height);
  band.first_row = task.index * height;
  band.rows = std::min(height, view_.rows() - band.first_row);
  with_valid = with_valid && has_nodata();
  const std::size_t words = band.rows * words_for(view_.cols());
  if (grid() != nullptr) {
    band.cells = grid()->row(band.first_row).data();
    band.valid = with_valid ? view_.valid_->row(band.first_row).data() : nullptr;
    if (copy != nullptr) std::copy_n(band.cells, words, copy->row(band.first_row).data());
    return;
  }
  Word* cells = copy != nullptr ? copy->row(band.first_row).data() : band.cell_space.reserve(words);
  Word* valid = with_valid ? band.valid_space.reserve(words) : nullptr;
  fill(task, band, cells, valid);
  band.cells = cells;
  band.valid = valid;
}

Grid BandReader::copy(const Work& work) {
  if (grid() != nullptr) return *grid();
  Grid result(view_.rows(), view_.cols());
  const std::int64_t height = 8 * band_height(view_);
  const std::int64_t count = divide_up(view_.rows(), height);
  run_tasks(count, streams() ? 1 : work.workers(count), work, [&](const Task& task) {
    Band band;
    read(task, height, false, band, &result);
  });
  return result;
}

Grid BandReader::copy(const Box& box) const {
  if (grid() != nullptr) return cropped(*grid(), box);
  const Box inside = box.within({0, 0, view_.rows(), view_.cols()});
  if (inside.empty()) return {box.rows(), box.cols()};
  Grid part(inside.rows(), inside.cols());
  pack_array(part_of(view_.array_, inside), Packing::nonzero, part.row(0).data());
  if (inside == box) return part;
  return cropped(part, {box.top - inside.top, box.left - inside.left, box.bottom - inside.top,
                        box.right - inside.left});
}

WholeGrid::WholeGrid(const GridView& view, const Work& work) : owner_(view.internal.owner) {
  BandReader reader(view);
  borrowed_ = reader.grid();
  if (borrowed_ == nullptr) copy_ = reader.copy(work);
}

}  // namespace bitgrid
