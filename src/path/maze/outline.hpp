// The outside of a drawn maze is what a disc, too wide for the corridors, can sweep from the
// margin. The openings are where the corridors meet it.
#pragma once

#include <vector>

#include "bitgrid/detail/work.hpp"
#include "bitgrid/grid.hpp"

namespace bitgrid::maze {

enum class OuterWall {
  plain,
  /// What looks like the margin may be the outermost corridor, if there is no other way.
  doubtful,
  none
};

/// Cells in reading order.
using Opening = std::vector<Cell>;

struct Outline {
  Grid inside;
  std::vector<Opening> openings{};
  OuterWall outer_wall = OuterWall::plain;
};

Outline outline_of(const Grid& open, const Work& work);

/// Whether a picture's selected cells are plainly the walls of a maze, and the others its
/// corridors.
bool are_walls(const Grid& selected, const Work& work);

}  // namespace bitgrid::maze
