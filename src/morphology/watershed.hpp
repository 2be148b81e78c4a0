// Parts a blob at its necks. A cell's height is its distance from the ground, and it belongs to the
// basin of the peak that the steepest way up from it reaches. Basins are then joined across their
// saddles, the highest first, unless the lower of the two peaks stands high enough above the
// saddle.
#pragma once

#include "base/disjoint_sets.hpp"
#include "base/scratch.hpp"
#include "grid/neighbourhood.hpp"
#include "morphology/blob_box.hpp"
#include "simd/slopes.hpp"

namespace bitgrid {

/// How far a peak must stand above its saddle.
struct SplitDepth {
  double cells = 0;
  double share = 0;  ///< Of the peak's height, on top of that.

  /// The steps in a smooth outline make peaks of up to about 0.3 cells. A ridge that runs slantwise
  /// dips by more between two cells if they do not touch.
  static SplitDepth usual(Neighbourhood neighbourhood) {
    return {neighbourhood.has_corners() ? 0.3 : 0.7, 0.05};
  }

  [[nodiscard]] bool parts(double peak, double saddle) const {
    return peak > saddle && peak - saddle >= cells + share * peak;
  }
};

/// It keeps its working space from one blob to the next.
class alignas(64) Watershed {
 public:
  Watershed(const detail::Extent& grid, CellSides sides, Neighbourhood neighbourhood,
            SplitDepth depth);

  /// Takes the runs, in reading order, of a blob that does not fill the grid. Appends those of each
  /// part but the one that holds its first cell, with a number above 0 for that part.
  void split(std::span<const BlobRun> runs, LongVector<BlobRun>& parts, const Work& work);

 private:
  struct Saddle {
    float height;
    std::uint32_t basin, other;
    bool is_level;  // Both its cells are equally high.
  };

  void find_slopes(const Work& work);
  void drain_plateaus(Pulse& pulse);
  void spread_over_level_cells(Pulse& pulse);
  void climb_from(std::int64_t index);
  void find_basins(std::span<const BlobRun> runs, Pulse& pulse);
  void find_saddles(Pulse& pulse);
  /// Returns the number of parts.
  std::int64_t join_basins(Pulse& pulse);
  void list_parts(std::span<const BlobRun> runs, LongVector<BlobRun>& parts, Pulse& pulse);

  /// Once the slopes are known, a cell's height makes room for a number:
  ///   a critical cell that has no step yet    its place in `critical_`
  ///   one at the edge of a plateau            its step, until all of those are known
  ///   a cell that is marked as having one     its basin
  [[nodiscard]] std::uint32_t number_at(std::int64_t index);
  void set_number(std::int64_t index, std::uint32_t number);

  SplitDepth depth_;
  BlobBox box_;
  simd::Surroundings around_{};
  LongVector<simd::CriticalCell> critical_;
  std::vector<Scratch<simd::CriticalCell>> found_;
  std::vector<std::uint32_t> queue_;    // Of places in `critical_`.
  std::vector<float> peaks_;            // The height of each basin.
  std::vector<std::uint32_t> part_of_;  // For each basin.
  std::vector<Saddle> saddles_;
  DisjointSets joined_;
};

}  // namespace bitgrid
