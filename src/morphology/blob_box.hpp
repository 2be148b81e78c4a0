// One blob, alone in a box, with the distance of each of its cells from the ground.
#pragma once

#include "base/long_vector.hpp"
#include "morphology/distance_field.hpp"

namespace bitgrid {

/// Columns [start, stop) of a stacked row.
struct BlobRun {
  std::uint32_t row, start, stop;
  std::uint32_t part = 0;
};

/// It is used for one blob after another. Memory follows the largest box, and time only the cells
/// and runs, since no others are touched.
class BlobBox {
 public:
  BlobBox(const detail::Extent& grid, CellSides sides) : grid_(grid), transform_(sides) {}

  /// The runs are in reading order.
  void measure(std::span<const BlobRun> runs, const Work& work);

  /// Makes the heights zero again, as measure() needs them.
  void clear();

  /// Of the blob.
  [[nodiscard]] std::int64_t cells() const { return cells_; }
  /// Zero for all cells round the blob, those past the grid's edge too.
  [[nodiscard]] float* heights() { return heights_.data(); }
  /// A byte for each height, for the caller's use.
  [[nodiscard]] std::uint8_t* marks() { return marks_.data(); }
  [[nodiscard]] std::span<const Stretch> stretches() const { return stretches_; }

  [[nodiscard]] std::int64_t index_of(const Stretch& stretch) const {
    return origin_ + field_.index_of(stretch);
  }
  [[nodiscard]] std::int64_t index_of(const BlobRun& run) const;
  [[nodiscard]] std::int64_t offset_of(Voxel step) const;

  /// For a pass with the reading order, or against it if `way` is -1, that is at these cells: asks
  /// the memory for those that it will soon look at. Runs are too short for the CPU to foresee
  /// that.
  void fetch_ahead(std::int64_t first, std::int64_t cells, std::int64_t way) const {
    constexpr std::int64_t cells_of_a_line = 16;
    for (std::int64_t i = 0; i < cells + cells_of_a_line; i += cells_of_a_line) {
      __builtin_prefetch(&heights_[first + i + way * lead_]);
      __builtin_prefetch(&marks_[first + i + way * lead_]);
    }
  }

 private:
  void fit(std::span<const BlobRun> runs);
  void list_stretches(std::span<const BlobRun> runs);

  detail::Extent grid_;
  DistanceTransform transform_;
  DistanceField field_{};
  Voxel corner_;             // Of the box, in the grid.
  std::int64_t origin_ = 0;  // The index of that cell.
  std::int64_t lead_ = 0;    // A layer and a few rows.
  std::int64_t cells_ = 0;
  Buffer<float> heights_;
  Buffer<std::uint8_t> marks_;
  LongVector<Stretch> stretches_;
  LongVector<Word> bits_;
};

}  // namespace bitgrid
