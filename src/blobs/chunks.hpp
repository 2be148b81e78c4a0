// Blobs of a grid that is cut into rectangular chunks, each labelled somewhere else.
#pragma once

#include <array>
#include <vector>

#include "bitgrid/blobs.hpp"
#include "blobs/totals.hpp"

namespace bitgrid {

/// All that has to travel from a chunk, in the coordinates of the whole grid.
struct ChunkSummary {
  enum Side { top, bottom, left, right };

  Cell origin;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::vector<Cell> first_cells;  ///< Of the chunk's blobs, by label.
  std::vector<Totals> totals;     ///< The same; empty unless a table is wanted.
  std::array<std::vector<LabelledRun>, 4> sides;
};

ChunkSummary summarise_chunk(const GridView& chunk, Cell origin, Connectivity connectivity,
                             bool with_totals, const Progress& progress);

struct JoinedChunks {
  std::int64_t count = 0;
  /// For each chunk, the final label of each of its own labels, with 0 for 0.
  std::vector<Buffer<std::int64_t>> labels;
  BlobTable table;  ///< Filled in if the summaries have totals.
};

/// The chunks tile the grid, and come in reading order.
JoinedChunks join_chunks(std::span<const ChunkSummary> chunks, Connectivity connectivity);

}  // namespace bitgrid
