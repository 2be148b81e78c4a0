// The steps from a cell to its neighbours, numbered in reading order:
//
//   plane in front    its own plane    plane behind
//      0  1  2          9 10 11         18 19 20
//      3  4  5         12 13 14         21 22 23
//      6  7  8         15 16 17         24 25 26
//
// A set of steps has a bit for each, so an octal digit is a row, and three of them are a plane.
#pragma once

#include <array>

namespace bitgrid::simd {

inline constexpr int step_count = 27;
inline constexpr int steps_in_a_plane = 9;
inline constexpr int no_step = 13;

/// Those that cross a face.
inline constexpr std::array straight_steps{4, 10, 12, 14, 16, 22};

/// To the same row and column of each plane.
inline constexpr std::array middles_of_planes{4, no_step, 22};

constexpr int opposite(int step) { return step_count - 1 - step; }

}  // namespace bitgrid::simd
