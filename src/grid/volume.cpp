#include "bitgrid/volume.hpp"

#include <fmt/format.h>

#include <array>

#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/error.hpp"
#include "grid/band_reader.hpp"

namespace bitgrid {
namespace {

detail::Extent extent_of_planes(const RowSource& source, std::int64_t planes) {
  if (planes < 1 || source.rows() % planes != 0) {
    throw InvalidArgument(
        fmt::format("the source's {} rows do not make {} planes", source.rows(), planes));
  }
  if (source.transform() != nullptr && !(source.transform()->cell_depth > 0))
    throw InvalidArgument("the source's transform needs a cell_depth to be that of a volume");
  return detail::Extent::of_volume(planes, source.rows() / planes, source.cols());
}

}  // namespace

Volume::Volume(std::int64_t planes, std::int64_t rows, std::int64_t cols, bool selected)
    : extent_(detail::Extent::of_volume(planes, rows, cols)),
      cells_(extent_.stacked_rows(), cols, selected) {}

Volume::Volume(const VolumeView& view, int threads)
    : extent_(extent_of(view.internal)), cells_(BandReader(view.internal).copy(Work(threads))) {}

void Volume::set(Voxel cell, bool selected) {
  cells_.set(contains(cell)
                 ? extent_.stacked(cell)
                 : extent_.cell_inside(std::array{cell.plane, cell.row, cell.col}, "cell"),
             selected);
}

VolumeView::VolumeView(const VolumeArray& array)
    : VolumeView(detail::Extent::of_volume(array.planes, array.rows, array.cols),
                 VolumeAccess::stacked(array)) {}

VolumeView::VolumeView(RowSource& source, std::int64_t planes)
    : VolumeView(extent_of_planes(source, planes), source) {}

ArrayView VolumeAccess::stacked(const VolumeArray& array) {
  const auto extent = detail::Extent::of_volume(array.planes, array.rows, array.cols);
  ArrayView rows{array.data,
                 array.type,
                 extent.stacked_rows(),
                 array.cols,
                 array.rows == 1 ? array.plane_stride : array.row_stride,
                 array.col_stride,
                 array.swapped};
  if (array.planes > 1 && array.plane_stride != array.rows * rows.row_stride)
    rows.internal = {array.rows, array.plane_stride};
  return rows;
}

End VolumeAccess::stacked(const VolumeEnd& end, const detail::Extent& extent,
                          std::string_view what) {
  End flat(std::vector<Cell>{});
  flat.side = end.side;
  for (const auto [plane, row, col] : end.cells)
    flat.cells.push_back(extent.cell_inside(std::array{plane, row, col}, what));
  return flat;
}

}  // namespace bitgrid
