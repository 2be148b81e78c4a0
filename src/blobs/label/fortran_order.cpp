#include "blobs/label/fortran_order.hpp"

#include "bitgrid/detail/volumes.hpp"
#include "grid/arrays.hpp"

namespace bitgrid {

bool detail::labels_in_fortran_order(const GridView& grid, const BlobOptions& options) {
  const ArrayView array = BandReader(grid).array();
  const Extent extent = extent_of(grid);
  return options.by != By::selection && is_by_planes(array) && !is_float(array.type) &&
         !grid.internal.values && !options.largest && options.touching.empty() &&
         !along_any_axis(options.wrap) && extent.rows * extent.cols > 0 &&
         extent.rows * (extent.planes + 63) <= Extent::most_in_a_plane;
}

ArrayView swapped_axes(const ArrayView& array, const Extent& extent) {
  const std::int64_t plane_stride =
      array.internal.rows != 0 ? array.internal.stride : extent.rows * array.row_stride;
  return VolumeAccess::stacked(VolumeArray{array.data, array.type, extent.cols, extent.rows,
                                           extent.planes, array.col_stride, array.row_stride,
                                           plane_stride, array.swapped});
}

std::vector<std::int64_t> labels_before_swapping(const Labelling& labelling, const Work& work) {
  const GridView& view = labelling.foreground().view;
  const Extent extent = extent_of(view);
  const std::int64_t words = words_for(extent.cols);
  // Each blob's first cell, as an index into the volume itself, and its label here.
  std::vector<std::pair<std::int64_t, std::int64_t>> firsts(labelling.count() + 1, {INT64_MAX, 0});
  Turnstile turn;
  run_tasks(std::ssize(labelling.bands()), work, [&](const Task& task) {
    const BandRecord& band = labelling.bands()[task.index];
    std::vector<std::int64_t> labels;
    labelling.stored_labels(task.index, labels);
    std::vector<std::int64_t> own(labels.size(), INT64_MAX);
    const std::uint32_t* piece = band.run_pieces.data();
    const std::int64_t top = task.index * band_height(view);
    const std::int64_t step = extent.stacked_rows();
    for (std::int64_t r = 0; r < std::min(band_height(view), view.rows() - top); ++r) {
      const Voxel row = extent.voxel({top + r, 0});
      const std::int64_t first = row.row * extent.planes + row.plane;
      for (std::int64_t w = 0; w < words; ++w) {
        for (Word starts = band.starts[r * words + w]; starts != 0; starts &= starts - 1, ++piece) {
          const std::int64_t index = first + (w * 64 + std::countr_zero(starts)) * step;
          if (index < own[*piece]) own[*piece] = index;
        }
      }
    }
    task.in_order(turn, [&] {
      for (std::size_t i = 0; i < own.size(); ++i)
        firsts[labels[i]] = {std::min(firsts[labels[i]].first, own[i]), labels[i]};
    });
  });
  std::sort(firsts.begin() + 1, firsts.end());
  std::vector<std::int64_t> renumbered(firsts.size());
  for (std::int64_t i = 1; i < std::ssize(firsts); ++i) renumbered[firsts[i].second] = i;
  return renumbered;
}

}  // namespace bitgrid
