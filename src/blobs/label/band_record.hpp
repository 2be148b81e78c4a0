#pragma once

#include <optional>
#include <span>
#include <vector>

#include "blobs/label/seam_merger.hpp"
#include "simd/upcoming.hpp"

namespace bitgrid {

/// The components that start in one band: its inner pieces, and those that cross a seam. A label
/// may come again in any band, so by label all count as crossing, and the first band has them all,
/// in ascending order.
struct BandRecord {
  struct Crossing {
    /// It gives their order. By label it is the order_key() of the value, and once edges that wrap
    /// are joined, the final label of the component's first part.
    ProvisionalLabel label;
    std::uint32_t inner_before;
    std::uint32_t totals_index;
  };

  std::uint32_t inner = 0;
  std::span<simd::PieceSums> inner_sums;
  std::span<simd::VolumeSums> inner_volume_sums;  ///< In place of inner_sums.
  std::span<double> inner_weights;
  std::span<std::int64_t> inner_values;
  std::vector<Crossing> crossing;  ///< In reading order.
  std::vector<Totals> crossing_totals;
  ProvisionalLabel provisional_end = 0;  ///< After the last that was given in this band.

  /// For each component in reading order, whether the filters kept it; empty if there were none.
  std::span<std::uint8_t> kept;
  std::int64_t kept_count = 0;
  std::int64_t labels_before = 0;

  // With Keep::pieces.
  const Word* cells = nullptr;
  const Word* starts = nullptr;
  std::span<std::uint32_t> run_pieces;
  std::optional<simd::StripLog> log;  ///< In place of run_pieces.

  // With Keep::pieces or Keep::visit.
  std::span<SeamPiece> seam_pieces;
  std::span<std::int64_t> piece_values;
};

/// Calls visit(place, totals) for each kept component of a band, in reading order.
template <class Sums, class Visit>
void for_each_in(const BandRecord& band, const Sums* sums, std::uint32_t first_layer,
                 Visit& visit) {
  const std::uint8_t* kept = band.kept.data();
  const double* weights = band.inner_weights.data();
  const std::int64_t* values = band.inner_values.data();
  for (std::uint32_t inner = 0, crossing = 0;; ++crossing) {
    const bool more = crossing < band.crossing.size();
    for (const auto end = more ? band.crossing[crossing].inner_before : band.inner; inner < end;
         ++inner) {
      simd::Ahead(sums + inner, simd::Ahead::of_a_scan).fetch_lines(1);
      if (kept != nullptr && kept[inner + crossing] == 0) continue;
      visit(inner + crossing,
            Totals::of(sums[inner], first_layer, weights == nullptr ? 0 : weights[inner],
                       values == nullptr ? 0 : values[inner]));
    }
    if (!more) return;
    // Their totals are in the order in which they were found.
    if (crossing + 16 < band.crossing.size()) {
      const Totals& later = band.crossing_totals[band.crossing[crossing + 16].totals_index];
      __builtin_prefetch(&later.row_sum);
      __builtin_prefetch(&later.col_stop);
    }
    if (kept != nullptr && kept[inner + crossing] == 0) continue;
    visit(inner + crossing, band.crossing_totals[band.crossing[crossing].totals_index]);
  }
}

}  // namespace bitgrid
