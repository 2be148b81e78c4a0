#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "quadtree/planes.hpp"

namespace bitgrid {

/// Makes the levels of an octree from a volume's planes, which come in turn. Each level holds one
/// plane of blocks at most, until the other half of their parents comes.
class Pyramid {
 public:
  /// Sees each plane of blocks, with the other plane of the same parents; or with itself, if it is
  /// the last and has none.
  using Visit = std::function<void(int level, const Planes& blocks, const Planes& other)>;

  Pyramid(int root, Visit visit, const Work& work)
      : waiting_(root + 1), visit_(std::move(visit)), work_(work) {}

  /// From a volume's stacked rows.
  void add(const Word* cells, const detail::Extent& extent, bool is_last) {
    Grid plane(extent.rows, extent.cols);
    std::copy_n(cells, plane.rows() * plane.words_per_row(), plane.row(0).data());
    add(0, Planes::of_cells(plane), is_last);
  }

 private:
  void add(int level, Planes blocks, bool is_last) {
    std::optional<Planes>& first = waiting_[level];
    if (!first && !is_last) {
      first = std::move(blocks);
      return;
    }
    if (first) visit_(level, *first, blocks);
    visit_(level, blocks, first ? *first : blocks);
    if (first) blocks.add(*std::exchange(first, {}));
    if (level + 1 < std::ssize(waiting_)) add(level + 1, blocks.halved(work_), is_last);
  }

  std::vector<std::optional<Planes>> waiting_;
  Visit visit_;
  Work work_;
};

}  // namespace bitgrid
