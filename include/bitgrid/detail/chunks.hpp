// Blobs of a grid that is cut into boxes, each labelled somewhere else, and joined in a tree. Of
// the filters, only those that a blob's size decides apply. docs/architecture.md has the method.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bitgrid/blobs.hpp"

namespace bitgrid::detail {

/// What is the same for every task.
struct ChunkJob {
  Extent extent;
  BlobOptions options;
  /// If it is given, the last join throws Overflow unless the labels fit it.
  std::optional<ValueType> label_type{};

  [[nodiscard]] bool is_for_table() const { return !label_type; }
};

/// What a task of the tree gives, as bytes that only the same build can read.
struct ChunkResult {
  std::string region;      ///< For the join above.
  std::string plan;        ///< For hand_down(). A chunk has none.
  std::string finished;    ///< For table_of_finished(); none unless the job is for a table.
  std::int64_t count = 0;  ///< The kept blobs that are finished, here or further down.
};

ChunkResult summarise_chunk(const ChunkJob& job, const GridView& chunk, Voxel origin,
                            std::span<const GridView> intensities);

/// The regions follow each other along one axis. The last join, which may be of one region, has the
/// whole grid.
ChunkResult join_regions(const ChunkJob& job, std::span<const std::string_view> regions,
                         bool is_last);

/// From the first label of each entry of a join's region, those of the regions that it joined.
/// That of the last join is 1.
std::vector<Buffer<std::int64_t>> hand_down(std::string_view plan,
                                            std::span<const std::int64_t> labels);

/// Writes the chunk's final labels into zeroed rows that follow each other.
void paint_chunk(const ChunkJob& job, const GridView& chunk, Voxel origin,
                 std::span<const std::int64_t> labels, const ArrayView& out);

/// The whole table, from what every task finished; or, given its labels, that of one task.
BlobTable table_of_finished(const ChunkJob& job, std::span<const std::string_view> finished,
                            std::span<const std::string> intensity_names,
                            std::optional<std::span<const std::int64_t>> labels);

}  // namespace bitgrid::detail
