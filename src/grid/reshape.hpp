// Copies of a grid that are cut, turned or mirrored.
#pragma once

#include "bitgrid/detail/work.hpp"
#include "grid/box.hpp"

namespace bitgrid {

/// The box may reach outside the grid, where cells are unselected.
Grid cropped(const Grid& grid, const Box& box, const Work& work = Work());

/// Unselects the cells that another grid of the same size does not select.
void keep_common(Grid& grid, const Grid& other, const Work& work = Work());

Grid transposed(const Grid& grid);

/// Left becomes right.
Grid mirrored(const Grid& grid);

/// Swaps bit c of word r with bit r of word c, in 64 words.
void transpose_tile(Word* tile);

}  // namespace bitgrid
