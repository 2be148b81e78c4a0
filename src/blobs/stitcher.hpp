#pragma once

#include <span>
#include <utility>
#include <vector>

#include "blobs/seam.hpp"
#include "blobs/totals.hpp"

namespace bitgrid {

/// Which birth each piece of a band belongs to, as far as is known when the band is stitched.
struct Lineage {
  std::uint32_t band = 0;
  std::vector<Birth> top;       ///< For the pieces in the first row, which come first.
  std::uint32_t continued = 0;  ///< How many of those were born in an earlier band.

  [[nodiscard]] Birth birth_of(std::uint32_t piece) const {
    return piece < top.size() ? top[piece] : Birth{band, piece - continued};
  }
};

/// Joins bands from the top down. It remembers only the blobs that reach the last seam, so its
/// memory depends on the width alone.
class Stitcher {
 public:
  struct OpenBlob {
    Birth birth;
    Totals totals;
  };

  /// What the pieces of a band add up to. Without `sums`, totals are not kept.
  struct Pieces {
    const simd::PieceSums* sums = nullptr;
    const double* weights = nullptr;
    std::int64_t first_row = 0;

    [[nodiscard]] Totals totals(std::uint32_t piece) const {
      if (sums == nullptr) return {};
      return Totals::of(sums[piece], first_row, weights == nullptr ? 0 : weights[piece]);
    }
  };

  explicit Stitcher(bool diagonal) : diagonal_(diagonal) {}

  /// Call it for each band in turn.
  void stitch(const simd::BandRuns& runs, const Pieces& pieces, Lineage& lineage);

  /// After the last band: closes every blob.
  void finish();

  /// What the last call found: births that turned out to be part of an earlier one...
  [[nodiscard]] const std::vector<std::pair<Birth, Birth>>& absorbed() const { return absorbed_; }
  /// ...and blobs that reached a seam and are now complete.
  [[nodiscard]] const std::vector<OpenBlob>& closed() const { return closed_; }

 private:
  void join_top_row(const simd::BandRuns& runs, const Pieces& pieces, Lineage& lineage);
  void open_bottom_row(const simd::BandRuns& runs, const Pieces& pieces, const Lineage& lineage);

  bool diagonal_;
  std::uint32_t band_ = 0;
  std::vector<OpenBlob> open_, next_open_, closed_;
  std::vector<LabelledRun> seam_, top_row_;
  std::vector<std::pair<Birth, Birth>> absorbed_;
  DisjointSets sets_;  // The open blobs, then the pieces of the top row.
  std::vector<std::int32_t> next_slot_;
};

}  // namespace bitgrid
