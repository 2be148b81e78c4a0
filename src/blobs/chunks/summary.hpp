#pragma once

#include <array>
#include <string>
#include <vector>

#include "bitgrid/blobs.hpp"
#include "blobs/label/totals.hpp"
#include "blobs/measure/brightness.hpp"

namespace bitgrid {

/// All that has to travel from a chunk, in the coordinates of the whole grid.
struct ChunkSummary {
  enum Side { top, bottom, left, right };

  Cell origin;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  bool unsigned_values = false;
  std::vector<Cell> first_cells;       ///< Of the chunk's blobs, by label.
  std::vector<Totals> totals;          ///< The same; empty if the join can do without.
  std::vector<Brightness> brightness;  ///< The same, for one image after another.
  std::array<std::vector<LabelledRun>, 4> sides;

  [[nodiscard]] std::string to_bytes() const;
  static ChunkSummary from_bytes(std::string_view bytes);
};

}  // namespace bitgrid
