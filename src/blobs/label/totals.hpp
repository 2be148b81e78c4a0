#pragma once

#include <algorithm>
#include <cstdint>

#include "simd/runs.hpp"

namespace bitgrid {

__extension__ using Wide = __int128;

inline double to_double(Wide value) {
  const auto narrow = static_cast<std::int64_t>(value);
  return narrow == value ? static_cast<double>(narrow) : static_cast<double>(value);
}

/// Values of every type are kept in int64, and those of uint64 by their bits.
inline Wide as_number(std::int64_t value, bool is_unsigned) {
  return is_unsigned ? Wide{static_cast<std::uint64_t>(value)} : Wide{value};
}

/// Exact sums over a blob of any size.
struct Totals {
  Wide row_sum = 0, col_sum = 0;
  std::int64_t area = 0;
  double weight = 0;
  std::int64_t value = 0;  ///< Of its cells, if it was found by value or label.
  std::uint32_t row_start = UINT32_MAX, col_start = UINT32_MAX, row_stop = 0, col_stop = 0;

  static Totals of(const simd::PieceSums& piece, std::uint32_t first_row, double weight,
                   std::int64_t value) {
    // Half of a 64-bit sum, and a band's cells times its first row, both fit 63 bits.
    return {static_cast<std::int64_t>(piece.row_sum + std::uint64_t{piece.area} * first_row),
            static_cast<std::int64_t>(piece.twice_col_sum / 2),
            piece.area,
            weight,
            value,
            ~piece.not_row_start + first_row,
            ~piece.not_col_start,
            piece.row_stop + first_row,
            piece.col_stop};
  }

  void add(const Totals& other) {
    row_sum += other.row_sum;
    col_sum += other.col_sum;
    area += other.area;
    weight += other.weight;
    row_start = std::min(row_start, other.row_start);
    col_start = std::min(col_start, other.col_start);
    row_stop = std::max(row_stop, other.row_stop);
    col_stop = std::max(col_stop, other.col_stop);
  }

  [[nodiscard]] bool touches_border(std::int64_t rows, std::int64_t cols) const {
    return row_start == 0 || col_start == 0 || row_stop == rows || col_stop == cols;
  }
};

/// What the pieces of a band add up to. Without `sums`, only their values are kept.
struct BandSums {
  const simd::PieceSums* sums = nullptr;
  const double* weights = nullptr;
  std::int64_t first_row = 0;

  [[nodiscard]] Totals totals(const simd::BandRuns& runs, std::uint32_t piece) const {
    const std::int64_t value = runs.of_values ? runs.value[piece] : 0;
    if (sums == nullptr) return {.value = value};
    return Totals::of(sums[piece], first_row, weights == nullptr ? 0 : weights[piece], value);
  }
};

}  // namespace bitgrid
