// What travels between the tasks, in the coordinates of the whole grid.
#pragma once

#include <array>
#include <vector>

#include "bitgrid/detail/chunks.hpp"
#include "blobs/label/totals.hpp"
#include "blobs/measure/brightness.hpp"
#include "grid/ends.hpp"

namespace bitgrid {

/// A blob, as far as one region sees it.
struct Member {
  std::int64_t key = 0;  ///< The index of its first cell. By label, it orders the values.
  Totals totals;
  Wrap winding{};
};

/// Members, with the sums of each intensity image for one after another.
struct Members {
  std::vector<Member> list;
  std::vector<Brightness> brightness;
  std::size_t images = 0;

  void append(const Members& from, std::size_t index);
  /// Makes one of another list part of one of these.
  void add_to(std::size_t own, const Members& from, std::size_t index);
};

/// A place in the reading order of a region's blobs: one member that is still open, or else so many
/// finished blobs that nothing outside the region can come between.
struct Entry {
  std::int64_t key = 0;
  std::int64_t count = 0;
  std::int64_t member = -1;
};

/// Where something's label will come from: so many after the first label of an entry.
struct Link {
  std::int64_t entry = -1;  ///< -1 if a filter dropped it.
  std::int64_t offset = 0;

  [[nodiscard]] std::int64_t label(std::span<const std::int64_t> firsts) const;
};

/// Cells of one member on a side of a region. Lines and runs go along the other two axes in turn.
struct FaceRun {
  std::int64_t line, start, stop, member;
};

struct Region {
  Voxel start, stop;
  bool unsigned_values = false;
  Members members;
  std::vector<Entry> entries;  ///< By key.
  /// By Side, and in reading order; empty where the side meets nothing.
  std::array<std::vector<FaceRun>, 6> faces;

  /// Whether another region lies beyond it, or an edge that wraps.
  [[nodiscard]] bool is_open(Side side, const detail::ChunkJob& job) const;
};

/// The blobs that one task has finished and kept.
struct Finished {
  bool unsigned_values = false;
  Members members;
  std::vector<Link> links;
};

/// A link for each entry of each region that was joined.
struct Plan {
  std::vector<std::int64_t> ends;
  std::vector<Link> links;
};

/// Finishes the members that reach no open side, or all if it is the last region, and leaves the
/// others and the fewest entries. Returns a link for each entry that there was.
std::vector<Link> finish_members(Region& region, const detail::ChunkJob& job, bool is_last,
                                 Finished& finished);

/// The options that the tree goes by. With wrap, a table of labels is made from their parts.
BlobOptions options_in_tree(const detail::ChunkJob& job);

detail::ChunkResult result_of(const Region& region, const Plan& plan, const Finished& finished,
                              const detail::ChunkJob& job);

/// For Region, Plan and Finished.
template <class T>
T from_bytes(std::string_view bytes);

}  // namespace bitgrid
