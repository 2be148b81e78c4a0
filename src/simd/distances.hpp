// The steps of the distance transform, each on some cells of one row.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bitgrid::simd {

// A count says how many layers away the nearest unselected cell of a column is. It is a whole
// number of 32 bits, kept in the float that will hold the cell's distance.

/// Counts from the layer before, which is null for the first. `bits` has those of the cells.
void count_forwards(const std::uint8_t* bits, const float* before, std::size_t cells,
                    float* counts);

/// Lowers the counts to what the layer after gives.
void count_backwards(const float* after, std::size_t cells, float* counts);

/// Infinity where a column has no unselected cell.
void square_counts(const float* counts, std::size_t cells, double side, double* squares);

void take_roots(const double* squares, std::size_t cells, float* distances);

/// Looks to both sides of a cell along one axis, until nothing farther can be nearer.
struct Window {
  /// The most steps. Beyond that, the lower envelope of parabolas is faster.
  static constexpr std::int64_t reach = 64;
  /// Cells that are taken together, and so may be read and written past the last.
  static constexpr std::int64_t group = 16;

  const double* step_squares;  ///< For 0 to reach + 1 steps.
  std::int64_t stride;
  std::int64_t steps_before, steps_after;  ///< Those that can be read.
};

/// Gives each cell the least sum of a square in the window and that of the steps to it, or its cap
/// if that is less. Stops at the first cell that the window is too short for, and returns its
/// index; at least `cells` if there is none.
std::size_t lower_squares(const Window& window, const double* squares, const double* caps,
                          std::size_t cells, double* lowered);

}  // namespace bitgrid::simd
