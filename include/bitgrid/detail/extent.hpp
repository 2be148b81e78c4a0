// The engine takes a volume as one grid, in which the rows of each plane follow those of the plane
// before. A cell of that grid is *stacked*.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "bitgrid/detail/message.hpp"
#include "bitgrid/grid.hpp"
#include "bitgrid/voxel.hpp"

namespace bitgrid::detail {

/// The size of a volume, or of a flat grid, which counts as one plane.
struct Extent {
  static constexpr std::int64_t most_in_a_plane = std::int64_t{1} << 31;

  std::int64_t planes = 1, rows = 0, cols = 0;
  bool is_volume = false;

  /// Throws InvalidArgument unless a Volume can have this size.
  static Extent of_volume(std::int64_t planes, std::int64_t rows, std::int64_t cols);

  [[nodiscard]] std::int64_t stacked_rows() const { return planes * rows; }
  [[nodiscard]] std::int64_t cells() const { return planes * rows * cols; }
  /// Bands are made of whole layers: the planes of a volume, or the rows of a flat grid.
  [[nodiscard]] std::int64_t layer_rows() const { return is_volume && rows > 0 ? rows : 1; }

  [[nodiscard]] bool contains(Voxel cell) const {
    return cell.plane >= 0 && cell.plane < planes && cell.row >= 0 && cell.row < rows &&
           cell.col >= 0 && cell.col < cols;
  }
  /// A cell that is outside stays outside.
  [[nodiscard]] Cell stacked(Voxel cell) const {
    return contains(cell) ? Cell{cell.plane * rows + cell.row, cell.col} : Cell{-1, -1};
  }
  [[nodiscard]] Voxel voxel(Cell stacked) const {
    if (!is_volume || rows == 0) return {0, stacked.row, stacked.col};
    return {stacked.row / rows, stacked.row % rows, stacked.col};
  }

  /// Such as "3 rows and 4 columns".
  [[nodiscard]] std::string in_words() const;
  /// As the user writes it, such as "2,0,5".
  [[nodiscard]] std::string text_of(Cell stacked) const;
  /// The stacked cell for two or three numbers. Throws InvalidArgument, naming it as `what`, if it
  /// has the wrong number of them.
  [[nodiscard]] Cell cell_of(std::span<const std::int64_t> numbers, std::string_view what) const;
  /// The same, and also if it lies outside.
  [[nodiscard]] Cell cell_inside(std::span<const std::int64_t> numbers,
                                 std::string_view what) const;
  /// Throws InvalidArgument if this is a volume.
  void expect_flat(const Message& what) const;

  friend bool operator==(const Extent&, const Extent&) = default;
};

/// Throws InvalidArgument unless `what`, which has this extent, is the size of the grid.
void check_same_extent(const Message& what, const Extent& extent, const Extent& of_grid);

}  // namespace bitgrid::detail
