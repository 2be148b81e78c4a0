#pragma once

#include "blobs/label/labelled_band.hpp"
#include "blobs/measure/shape.hpp"
#include "grid/neighbourhood.hpp"

namespace bitgrid {

/// Counts the neighbouring cells of two runs of one blob, one over the other, that touch at least
/// at a corner.
inline void add_contact(Outline& outline, const LabelledRun& a, const LabelledRun& b,
                        Neighbourhood neighbourhood) {
  const std::int64_t vertical = overlap_of(a, b, 0);
  outline.contacts += neighbourhood.has_corners() || vertical > 0 ? 1 : 0;
  outline.vertical += vertical;
  outline.falling += overlap_of(a, b, 1);
  outline.rising += overlap_of(a, b, -1);
}

/// The sums for each piece of one band. Each thread keeps one.
class PieceShapes {
 public:
  void sum_outlines(const LabelledBand& labelled, Neighbourhood neighbourhood);
  std::vector<Outline> outlines;

  void sum_moments(const LabelledBand& labelled, const BlobTable& table);
  [[nodiscard]] Moments<Wide> moments(std::uint32_t piece) const;

  void group_runs(const LabelledBand& labelled);
  /// After group_runs(); good until the next call.
  std::span<const Cell> hull(const LabelledBand& labelled, std::uint32_t piece);

 private:
  struct Run {
    std::uint32_t row, start, stop;
  };

  std::vector<LabelledRun> above_, row_;
  std::vector<Moments<std::int64_t>> narrow_moments_;
  std::vector<Moments<Wide>> wide_moments_;
  std::vector<std::uint32_t> group_begin_;
  std::vector<Run> grouped_;
  std::vector<Cell> corners_, hull_;
};

}  // namespace bitgrid
