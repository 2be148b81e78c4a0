// A level of the quadtree as two grids, with a cell for each block.
#pragma once

#include "bitgrid/detail/work.hpp"

namespace bitgrid {

struct Planes {
  Grid has_selected, has_unselected;

  static Planes of_cells(const Grid& cells);

  /// The level above.
  [[nodiscard]] Planes halved(const Work& work = Work()) const;

  /// The level above single cells, made with no copy of them.
  static Planes above(const Grid& cells, const Work& work);
};

/// The blocks of one level, and those of them that are uniform under a mixed parent.
struct Tally {
  std::int64_t selected = 0, unselected = 0, mixed = 0;
  std::int64_t selected_leaves = 0, unselected_leaves = 0;

  void add(const Planes& planes);
};

}  // namespace bitgrid
