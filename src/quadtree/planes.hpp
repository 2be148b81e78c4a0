// A level of the quadtree as two grids, with a cell for each block.
#pragma once

#include "bitgrid/detail/extent.hpp"
#include "bitgrid/detail/work.hpp"

namespace bitgrid {

struct Planes {
  Grid has_selected, has_unselected;

  static Planes of_cells(const Grid& cells);

  /// Takes in the blocks of another plane of a volume, which lie behind its own.
  void add(const Planes& other);

  /// The level above.
  [[nodiscard]] Planes halved(const Work& work = Work()) const;

  /// The level above single cells, made with no copy of them.
  static Planes above(const Grid& cells, const Work& work);
};

/// The blocks of one level, and those of them that are uniform under a mixed parent.
struct Tally {
  std::int64_t selected = 0, unselected = 0, mixed = 0;
  std::int64_t selected_leaves = 0, unselected_leaves = 0;

  void add(const Planes& planes) { add(planes, planes); }
  /// In a volume, their parents hold the blocks of `other` too.
  void add(const Planes& planes, const Planes& other);
};

}  // namespace bitgrid
