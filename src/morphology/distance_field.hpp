// The exact Euclidean distance transform, one axis after another. Across the layers it counts
// cells. Within a layer, a window looks for the nearest cell, and parabolas take over where that is
// far.
#pragma once

#include <span>
#include <vector>

#include "bitgrid/detail/work.hpp"
#include "grid/cell_sides.hpp"

namespace bitgrid {

/// Columns [start, stop) of one row, which has unselected cells or its ends on both sides of them.
struct Stretch {
  const std::uint8_t* bits;   ///< The lowest is that of `start`.
  std::uint32_t layer;        ///< The plane, or the row of a flat grid.
  std::uint32_t row;          ///< In that plane.
  std::uint32_t start, stop;  ///< The first is a multiple of 8.
};

/// Distances that start as zeros. Only the stretches are worked on, so empty space costs nothing.
struct DistanceField {
  detail::Extent extent;
  float* distances;
  std::int64_t layer_stride, row_stride;
  std::span<const Stretch> stretches;  ///< In reading order; they hold every selected cell.

  [[nodiscard]] std::int64_t index_of(const Stretch& stretch) const {
    return stretch.layer * layer_stride + stretch.row * row_stride + stretch.start;
  }
};

/// It keeps its working space from one field to the next: for each thread, 16 bytes for each cell
/// of a layer.
class DistanceTransform {
 public:
  explicit DistanceTransform(CellSides sides);
  DistanceTransform(DistanceTransform&&) noexcept;
  ~DistanceTransform();

  /// Time is linear in the cells of the stretches.
  void run(const DistanceField& field, const Work& work);

 private:
  class LayerTransform;

  void count(const DistanceField& field, std::int64_t from, std::int64_t to) const;

  CellSides sides_;
  std::vector<std::span<const Stretch>> layers_;
  std::vector<LayerTransform> workers_;
};

}  // namespace bitgrid
