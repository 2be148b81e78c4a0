// Signs that a picture's numbers name things, and do not measure light.
#pragma once

#include <set>

#include "bitgrid/grid.hpp"
#include "simd/runs.hpp"

namespace bitgrid::io {

/// Labels and classes lie in flat patches with sharp edges. A photograph changes from cell to cell,
/// a drawing has a rim of single cells in between shades, and a gradient climbs by small steps.
class LabelSigns {
 public:
  /// Ask it of each row in turn. It wants fewer the more it has seen.
  [[nodiscard]] bool wants(std::int64_t row) const { return row >= next_row_; }
  /// `valid` is empty if there is no nodata.
  void see(std::int64_t row, const ArrayView& values, std::span<const Word> valid);

  [[nodiscard]] bool look_like_labels() const;
  [[nodiscard]] bool look_like_a_photograph() const;

 private:
  template <class T>
  void count_runs(const ArrayView& values);

  std::int64_t next_row_ = 0;
  std::int64_t single_cells_ = 0, jumps_ = 0, steps_ = 0;
  bool fractions_ = false;
  std::set<double> some_values_;
  simd::BandRuns row_;
};

}  // namespace bitgrid::io
