// Whole masks, combined. A large maze is gone through many times, so each pass reports.
#pragma once

#include "bitgrid/blobs.hpp"
#include "morphology/erosion.hpp"

namespace bitgrid::maze {

/// The radius of a disc that reaches the four cells beside its own, and no others.
inline constexpr double one_step = 0.6;

/// The smallest that holds the selected cells.
Box box_of(const Grid& grid);

Grid only_in(const Box& box, const Grid& grid, const Work& work);
Grid inverted(Grid grid, const Work& work);
Grid both(Grid a, const Grid& b, const Work& work);

/// The grid's edge is no obstacle.
Grid shrunk(const Grid& grid, double radius, const Work& work);
Grid grown(Grid grid, double radius, const Work& work);

BlobOptions as_part_of(const Work& work, BlobOptions options);

/// The blobs that have at least one part in `parts` of the largest one's area.
Grid large_blobs(const Grid& grid, Connectivity connectivity, std::int64_t parts, const Work& work);

/// How much of each blob of one mask lies right beside another.
class Contacts {
 public:
  Contacts(const Grid& grid, Connectivity connectivity, const Grid& other, const Work& work);

  /// In cells.
  [[nodiscard]] std::int64_t longest() const { return std::ranges::max(lengths_); }
  [[nodiscard]] Grid blobs_with(std::int64_t least) const;

 private:
  Blobs blobs_;
  std::vector<std::int64_t> lengths_;  // By label.
};

}  // namespace bitgrid::maze
