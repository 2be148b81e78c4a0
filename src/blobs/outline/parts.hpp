#pragma once

#include <numeric>

#include "blobs/label/seam_merger.hpp"

namespace bitgrid {

/// Names the parts of each band in turn, and learns which of those names are of one part.
/// A part that reaches no seam has a negative name, and any other a provisional label.
class PartNames {
 public:
  explicit PartNames(std::int64_t bands) : merger_(Connectivity::four, 1, bands) {}

  /// The pieces of `runs` are its parts. Returns their names, which are good until the next call.
  std::span<const std::int64_t> add_band(const simd::BandRuns& runs) {
    merger_.add_band(runs, {}, seam_pieces_);
    names_.resize(runs.pieces);
    std::iota(names_.begin(), names_.end(), next_inner_);
    next_inner_ += runs.pieces;
    for (const auto [piece, label] : seam_pieces_) names_[piece] = label;
    sets_.grow_to(merger_.labels());
    pinched_.resize(merger_.labels());
    for (const auto [higher, lower] : merger_.equivalences()) {
      sets_.join(higher, lower);
      if (pinched_[higher]) may_be_pinched(lower);
    }
    return names_;
  }

  /// The one name that stands for all that are known to be of its part.
  std::int64_t first_name(std::int64_t name) { return name < 0 ? name : sets_.root(name); }

  /// For a part that meets another at a corner, which may yet turn out to be the same.
  void may_be_pinched(std::int64_t name) { pinched_[sets_.root(name)] = true; }
  bool is_perhaps_pinched(std::int64_t name) { return name >= 0 && pinched_[sets_.root(name)]; }

 private:
  SeamMerger merger_;
  std::vector<SeamPiece> seam_pieces_;
  std::vector<std::int64_t> names_;
  std::int64_t next_inner_ = INT64_MIN;
  DisjointSets sets_;
  std::vector<bool> pinched_;
};

}  // namespace bitgrid
