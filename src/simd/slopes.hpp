// Which way is uphill from each cell of a field of heights, and where slopes may part.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include "simd/steps.hpp"

namespace bitgrid::simd {

/// The box of three cells a side round a cell.
struct Surroundings {
  /// Two neighbours that are equally high count as a pair once, from the earlier.
  static constexpr std::uint32_t later_steps = ~0U << no_step;
  /// Cells past the last may be read and written. They must have the height 0.
  static constexpr std::int64_t overrun = 16;

  int first_step, last_step;  ///< A flat grid has only the middle nine.
  std::array<std::int64_t, step_count> offsets;
  std::array<float, step_count> inverse_lengths;  ///< 0 for a step to a cell that is no neighbour.
  std::uint32_t neighbours;
  bool all_are_neighbours;
};

/// A cell with no higher neighbour, or one whose neighbours that are no lower may not be joined
/// through higher cells. Every peak and every saddle is one.
struct CriticalCell {
  std::int64_t index;
  float height;
  std::uint32_t higher, level;  ///< Sets of neighbours.
};

/// For the cells from `first` that have a height: writes the steepest step up, the first if several
/// are, or `stay`. Lists the critical ones, and returns their number.
std::size_t find_slopes(const Surroundings& around, const float* heights, std::int64_t first,
                        std::int64_t cells, std::uint8_t* steps, CriticalCell* critical);

}  // namespace bitgrid::simd
