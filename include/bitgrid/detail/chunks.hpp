// Blobs of a grid that is cut into rectangular chunks, each labelled somewhere else. Of the
// filters, only those that a blob's area and box decide apply.
#pragma once

#include <string>

#include "bitgrid/blobs.hpp"

namespace bitgrid::detail {

/// All that has to travel from a chunk, as bytes that only the same build can read.
std::string summarise_chunk(const GridView& chunk, Cell origin, const BlobOptions& options,
                            bool for_table, std::span<const GridView> intensities);

// For both of these, the chunks tile the grid and come in reading order.

struct JoinedLabels {
  std::int64_t count = 0;
  /// For each chunk, the final label of each of its own labels, with 0 for 0.
  std::vector<Buffer<std::int64_t>> labels;
};

/// Throws Overflow if the labels do not fit `type`.
JoinedLabels join_labels(std::span<const std::string_view> summaries, const BlobOptions& options,
                         ValueType type);

BlobTable join_tables(std::span<const std::string_view> summaries, const BlobOptions& options,
                      std::span<const std::string> intensity_names);

/// Writes the chunk's final labels into zeroed rows that follow each other.
void paint_chunk(const GridView& chunk, const BlobOptions& options,
                 std::span<const std::int64_t> labels, const ArrayView& out);

}  // namespace bitgrid::detail
