#pragma once

#include "grid/steps.hpp"
#include "morphology/erosion.hpp"

namespace bitgrid {

/// The cells of one box on which the disc fits, in a closed frame two cells thick. The grid must
/// not stream.
Grid framed_window(const GridView& grid, const Box& box, const Disc& disc, const Work& work);
inline constexpr std::int64_t frame = 2;

/// Where the first cell of that window lies in the grid.
inline Cell origin_of_window(const Box& box) { return {box.top - frame, box.left - frame}; }

}  // namespace bitgrid
