// Blobs of a grid that is cut into rectangular chunks, each labelled somewhere else.
#pragma once

#include <string>

#include "bitgrid/blobs.hpp"

namespace bitgrid::detail {

/// All that has to travel from a chunk, as bytes that only the same build can read.
std::string summarise_chunk(const GridView& chunk, Cell origin, Connectivity connectivity,
                            bool with_totals, const Progress& progress);

struct JoinedChunks {
  std::int64_t count = 0;
  /// For each chunk, the final label of each of its own labels, with 0 for 0.
  std::vector<Buffer<std::int64_t>> labels;
  BlobTable table;  ///< Filled in if the summaries have totals.
};

/// The chunks tile the grid, and come in reading order.
JoinedChunks join_chunks(std::span<const std::string_view> summaries, Connectivity connectivity);

}  // namespace bitgrid::detail
