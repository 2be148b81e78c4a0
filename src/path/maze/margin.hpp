#pragma once

#include "bitgrid/detail/work.hpp"
#include "bitgrid/path.hpp"

namespace bitgrid::maze {

/// Whether the picture seems to hold a drawn maze that the path never enters.
bool goes_round_a_maze(const Grid& open, const Path& path, const Work& work);

}  // namespace bitgrid::maze
