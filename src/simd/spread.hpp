// Dijkstra's algorithm, a bucket of cells at a time. Where buckets are narrower than the cheapest
// step, no cell of a bucket can bring another one nearer. A cell that a cheaper step does bring
// nearer is settled once more, in exact order. So the width decides the speed, and never the
// answer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/buckets.hpp"
#include "simd/steps.hpp"

namespace bitgrid::simd {

// Steps are numbered as in steps.hpp, except that a flat grid counts the nine of its plane from 0.

/// A cell, by its index among the lengths and among the bits.
struct Reached {
  std::int64_t cell, bit;
};

/// The cost of each cell, row after row. With neither kind of number, all are 1.
struct CostPlane {
  [[nodiscard]] bool is_given() const { return floats != nullptr || doubles != nullptr; }
  [[nodiscard]] double at(std::int64_t cell) const {
    if (floats != nullptr) return floats[cell];
    return doubles != nullptr ? doubles[cell] : 1;
  }

  const float* floats = nullptr;
  const double* doubles = nullptr;
};

/// What it costs at least to get from a cell of a flat grid into the box of the goals, as in A*.
struct Estimate {
  [[nodiscard]] bool is_given() const { return down > 0; }
  [[nodiscard]] double from(double row, double col) const {
    const double rows = std::max({top - row, row - bottom, 0.0});
    const double cols = std::max({left - col, col - right, 0.0});
    return rows * down + cols * across - std::min(rows, cols) * saved_by_diagonal;
  }

  double top = 0, left = 0, bottom = 0, right = 0;  ///< Among the bits, and all in the box.
  double down = 0, across = 0, saved_by_diagonal = 0;
};

struct Spread {
  /// Turns a length into what is stored, and back.
  [[nodiscard]] double coded(double length) const {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(length) ^
                                 std::bit_cast<std::uint64_t>(untouched));
  }

  /// Among the bits. A product is quicker than a division, and exact below 2⁵⁰ bits.
  [[nodiscard]] std::int64_t row_of(std::int64_t bit) const {
    return static_cast<std::int64_t>((static_cast<double>(bit) + 0.5) * rows_per_bit);
  }

  /// Half the length of each step from a cell, since two costs are added and not averaged.
  [[nodiscard]] const double* half_steps_from(std::int64_t bit) const {
    return half_steps.data() + (half_steps_per_row == 0 ? 0 : row_of(bit) * half_steps_per_row);
  }

  /// A bit for each step that may be taken from a cell.
  [[nodiscard]] std::uint32_t steps_from(std::int64_t bit) const;

  bool is_flat;
  std::span<double> lengths;
  double untouched;  ///< The length that zeroed memory stands for.
  CostPlane costs;
  /// These have a closed cell all round the grid, and eight bytes to spare after it.
  const std::uint8_t* open;
  std::uint8_t* unsettled;
  std::int64_t row_bits;
  double rows_per_bit;
  std::array<Reached, step_count> offsets;
  std::vector<double> half_steps;   ///< With one to spare, which a vector may read.
  std::int64_t half_steps_per_row;  ///< 0 unless they differ from row to row.
  std::uint32_t moves;              ///< A bit for each step.
  bool cuts_corners;
  Estimate estimate;
  Buckets<Reached> queue;
};

/// Marks cells from the queue as settled, and keeps those that were not.
void mark_settled(Spread& spread, std::vector<Reached>& cells);

/// Queues the neighbours that these cells bring nearer.
void expand(Spread& spread, std::span<const Reached> cells);

}  // namespace bitgrid::simd
