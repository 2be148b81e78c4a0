// Grids of three dimensions. The jobs on them are in the other headers named volume_*.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "bitgrid/end.hpp"
#include "bitgrid/view.hpp"
#include "bitgrid/voxel.hpp"

namespace bitgrid {

/// A 3D array of numbers that the caller owns, like ArrayView.
struct VolumeArray {
  const void* data = nullptr;  ///< The cell at (0, 0, 0).
  ValueType type = ValueType::uint8;
  std::int64_t planes = 0;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::int64_t plane_stride = 0;  ///< In bytes; may be negative.
  std::int64_t row_stride = 0;
  std::int64_t col_stride = 0;
  bool swapped = false;  ///< The byte order is not the machine's.

  /// A view of numbers that are stored row after row, and plane after plane.
  template <class T>
  static VolumeArray of(const T* data, std::int64_t planes, std::int64_t rows, std::int64_t cols) {
    constexpr std::int64_t size = sizeof(T);
    return {data, value_type_of<T>(), planes, rows, cols, rows * cols * size, cols * size, size};
  }
};

class VolumeView;

/// Selected and unselected cells, one bit each. A plane has at most 2³¹ cells, counting each row up
/// to a multiple of 64, and all planes together have at most Grid::max_side rows.
class Volume {
 public:
  Volume() = default;
  Volume(std::int64_t planes, std::int64_t rows, std::int64_t cols, bool selected = false);

  /// A packed copy of the selected cells. `threads` = 0 means all.
  explicit Volume(const VolumeView& view, int threads = 0);

  [[nodiscard]] std::int64_t planes() const { return extent_.planes; }
  [[nodiscard]] std::int64_t rows() const { return extent_.rows; }
  [[nodiscard]] std::int64_t cols() const { return extent_.cols; }

  [[nodiscard]] bool contains(Voxel cell) const { return extent_.contains(cell); }

  /// Whether the cell is selected; false outside the volume.
  [[nodiscard]] bool at(Voxel cell) const { return cells_.at(extent_.stacked(cell)); }

  /// Throws InvalidArgument outside the volume.
  void set(Voxel cell, bool selected = true);

  /// The number of selected cells.
  [[nodiscard]] std::int64_t count() const { return cells_.count(); }

  void invert() { cells_.invert(); }

  /// One bool a cell, plane after plane.
  [[nodiscard]] Buffer<bool> unpack() const { return cells_.unpack(); }

  friend bool operator==(const Volume&, const Volume&) = default;

 private:
  friend class VolumeView;
  friend struct VolumeAccess;

  detail::Extent extent_{0, 0, 0, true};
  Grid cells_;
};

/// What every job on volumes takes: a Volume, a VolumeArray, rows that come in turn, or a
/// VolumeMap. It takes over a temporary Volume. Anything else that it looks at must outlive it.
class VolumeView {
 public:
  VolumeView(const Volume& volume) : VolumeView(volume.extent_, volume.cells_) {}
  VolumeView(Volume&& volume) : VolumeView(volume.extent_, std::move(volume.cells_)) {}
  VolumeView(const Volume&& volume) : VolumeView(Volume(volume)) {}
  VolumeView(const VolumeArray& array);

  /// The source's rows are those of this many planes, one plane after another.
  VolumeView(RowSource& source, std::int64_t planes);

  [[nodiscard]] std::int64_t planes() const { return internal.internal.volume->planes; }
  [[nodiscard]] std::int64_t rows() const { return internal.internal.volume->rows; }
  [[nodiscard]] std::int64_t cols() const { return internal.cols(); }
  [[nodiscard]] const Transform* transform() const { return internal.transform(); }

  GridView internal;  ///< Not promised.

 private:
  friend struct VolumeAccess;

  VolumeView(const detail::Extent& extent, GridView stacked) : internal(std::move(stacked)) {
    internal.internal.volume = extent;
  }
};

/// Like End, in a volume.
struct VolumeEnd {
  VolumeEnd(Voxel cell) : cells{cell} {}
  VolumeEnd(std::int64_t plane, std::int64_t row, std::int64_t col) : cells{{plane, row, col}} {}
  VolumeEnd(std::vector<Voxel> any) : cells(std::move(any)) {}
  VolumeEnd(Side whole) : side(whole) {}

  std::vector<Voxel> cells;
  std::optional<Side> side;
};

}  // namespace bitgrid
