#pragma once

#include <optional>
#include <vector>

#include "bitgrid/grid.hpp"

namespace bitgrid {

/// Only a volume has a front, which is plane 0, and a back.
enum class Side { left, right, top, bottom, front, back };

/// Where a path starts or stops, or what a blob must touch: a cell, any of several cells, or any
/// open cell on a side.
struct End {
  End(Cell cell) : cells{cell} {}
  End(std::int64_t row, std::int64_t col) : cells{{row, col}} {}
  End(std::vector<Cell> any) : cells(std::move(any)) {}
  End(Side whole) : side(whole) {}

  std::vector<Cell> cells;
  std::optional<Side> side;
};

}  // namespace bitgrid
