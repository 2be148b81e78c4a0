// What the labelling hands to those who measure or paint.
#pragma once

#include <vector>

#include "blobs/label/value_index.hpp"
#include "grid/band_reader.hpp"
#include "simd/runs.hpp"

namespace bitgrid {

/// A band with its runs and their pieces.
struct LabelledBand {
  Band band;
  simd::BandRuns runs;
  /// The final label of each piece, or 0 if a filter dropped it. Only in a later pass.
  std::vector<std::int64_t> labels;
  Scratch<Word> changed_cells;
  ValueIndex index;  ///< Working space.
};

/// Calls visit(row in the band, run) for each run of a band.
template <class Visit>
void for_each_run(const simd::BandRuns& runs, Visit&& visit) {
  for (std::size_t r = 0; r < runs.rows(); ++r) {
    for (std::size_t run = runs.row_begin[r]; run < runs.row_begin[r + 1]; ++run) {
      visit(static_cast<std::int64_t>(r), run);
    }
  }
}

}  // namespace bitgrid
