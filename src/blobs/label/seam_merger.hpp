#pragma once

#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "blobs/label/equivalences.hpp"
#include "blobs/label/layers.hpp"
#include "blobs/label/totals.hpp"

namespace bitgrid {

/// A piece that continues a component from above, or that reaches the seam below. Every other piece
/// is *inner*, and a whole component.
struct SeamPiece {
  std::uint32_t piece;
  ProvisionalLabel label;
};

/// Calls inner(begin, end) for each stretch of inner pieces, and on_seam(seam piece) between them.
template <class Inner, class OnSeam>
void for_each_inner_range(std::span<const SeamPiece> seam_pieces, std::uint32_t pieces,
                          Inner&& inner, OnSeam&& on_seam) {
  std::uint32_t begin = 0;
  for (const SeamPiece& next : seam_pieces) {
    if (begin < next.piece) inner(begin, next.piece);
    on_seam(next);
    begin = next.piece + 1;
  }
  inner(begin, pieces);
}

/// Joins bands from the top down. It remembers only the components that reach the last seam, so its
/// memory depends on the size of a layer alone.
class SeamMerger {
 public:
  /// Where a component's first piece stands in reading order.
  struct Start {
    ProvisionalLabel label = 0;
    std::uint32_t band = 0;
    std::uint32_t inner_before = 0;  ///< The inner pieces of that band that come first.
  };

  struct Component {
    Start start;
    Totals totals;
  };

  struct Equivalence {
    ProvisionalLabel higher, lower;
  };

  SeamMerger(Neighbourhood neighbourhood, std::int64_t layer_rows, std::int64_t bands)
      : neighbourhood_(neighbourhood), layer_rows_(layer_rows), bands_(bands) {}

  /// Call it for each band in turn. It lists the band's seam pieces in their order.
  void add_band(const simd::BandRuns& runs, const BandSums& sums,
                std::vector<SeamPiece>& seam_pieces);

  /// How many provisional labels have been given.
  [[nodiscard]] ProvisionalLabel labels() const { return labels_; }

  /// The labels that the last band showed to be of one component.
  [[nodiscard]] std::span<const Equivalence> equivalences() const { return equivalences_; }

  /// The components with a provisional label that do not go on below the last band.
  [[nodiscard]] std::span<const Component> finished() const { return finished_; }

 private:
  void join_top_layer(const simd::BandRuns& runs, const BandSums& sums);
  void open_bottom_layer(const simd::BandRuns& runs, const BandSums& sums);
  void list_seam_pieces(std::vector<SeamPiece>& seam_pieces);
  [[nodiscard]] std::int64_t set_of(std::uint32_t piece);

  Neighbourhood neighbourhood_;
  std::int64_t layer_rows_, bands_;
  std::uint32_t band_ = 0;
  ProvisionalLabel labels_ = 0;
  std::vector<Component> open_, next_open_, finished_;
  Layer seam_, top_;
  std::vector<Equivalence> equivalences_;
  DisjointSets sets_;  // The open components, then the pieces of the top layer, which come first.
  std::uint32_t top_pieces_ = 0;
  std::vector<std::int32_t> next_slot_;  // For each set or piece: its place in next_open_, or -1.
  std::vector<Word> on_seam_;            // One bit a piece.
};

}  // namespace bitgrid
