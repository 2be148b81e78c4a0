// The coloured spots that mark the ends of a drawn maze.
#pragma once

#include <vector>

#include "bitgrid/detail/work.hpp"
#include "bitgrid/grid.hpp"

namespace bitgrid::maze {

/// The spot itself, unless a thin rim shuts it in, as an outline or a blur does. Then it is the
/// open cells just beyond that.
std::vector<Cell> beyond_its_rim(std::vector<Cell> spot, const Grid& open, const Work& work);

/// The one of its cells that is nearest to the middle of them all.
Cell middle_of(std::span<const Cell> spot);

}  // namespace bitgrid::maze
