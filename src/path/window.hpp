#pragma once

#include "grid/steps.hpp"
#include "morphology/erosion.hpp"

namespace bitgrid {

/// The cells of one box on which the disc fits, in a closed frame two cells thick. The grid must
/// not stream.
Grid framed_window(const GridView& grid, const Box& box, const Disc& disc, const Work& work);
inline constexpr std::int64_t frame = 2;

}  // namespace bitgrid
