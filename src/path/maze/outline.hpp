// The outside of a drawn maze is what a disc, too wide for the corridors, can sweep from the
// margin. The openings are where the corridors meet it.
#pragma once

#include <vector>

#include "bitgrid/detail/work.hpp"
#include "bitgrid/grid.hpp"

namespace bitgrid::maze {

struct Outline {
  Grid inside;
  std::vector<std::vector<Cell>> openings{};
  double open_share = 0;  ///< How much of the outline the openings are.
  /// There are over two, or were before wider discs or fewer walls left two.
  bool has_many_openings = false;
};

Outline outline_of(const Grid& open, const Work& work);

/// Whether a picture's selected cells are plainly the walls of a maze, and the others its
/// corridors.
bool are_walls(const Grid& selected, const Work& work);

}  // namespace bitgrid::maze
