#pragma once

#include <algorithm>

#include "bitgrid/view.hpp"

namespace bitgrid {

/// The size of a cell along each axis.
struct CellSides {
  double plane = 1, row = 1, col = 1;

  /// In the world. They are 1 if it gives no lengths.
  static CellSides of(const Transform* world) {
    if (world == nullptr || world->degrees) return {};
    return {world->cell_depth > 0 ? world->cell_depth : world->cell_width(), world->cell_height(),
            world->cell_width()};
  }

  /// In units of the shortest, which is what an option in cells means if they are oblong.
  [[nodiscard]] CellSides in_cells() const {
    const double shortest = std::min({plane, row, col});
    return {plane / shortest, row / shortest, col / shortest};
  }
};

}  // namespace bitgrid
