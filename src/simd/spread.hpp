// Dijkstra's algorithm in a volume, without a heap. Buckets are narrower than the shortest step, so
// no cell of a bucket can bring another one nearer, and all of them are settled at once.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace bitgrid::simd {

/// Steps are numbered 9 × (planes + 1) + 3 × (rows + 1) + columns + 1, so 13 goes nowhere.
inline constexpr int step_count = 27;

/// A cell, by its index among the lengths and among the bits.
struct Reached {
  std::int64_t cell, bit;
};

struct Spread {
  /// Turns a length into what is stored, and back.
  [[nodiscard]] double coded(double length) const {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(length) ^
                                 std::bit_cast<std::uint64_t>(untouched));
  }

  /// A bit for each step that may be taken from a cell.
  [[nodiscard]] std::uint32_t steps_from(std::int64_t bit) const;

  std::span<double> lengths;
  double untouched;  ///< The length that zeroed memory stands for.
  /// These have a closed cell all round the volume, and eight bytes to spare after it.
  const std::uint8_t* open;
  std::uint8_t* unsettled;
  std::array<Reached, step_count> offsets;
  std::array<double, step_count + 1> costs;  ///< A vector may read the last.
  std::uint32_t moves;                       ///< A bit for each step.
  bool cuts_corners;
  double buckets_per_length;
  std::vector<std::vector<Reached>> buckets;  ///< A ring, whose size is a power of two.
};

/// Settles these cells, which wait in that bucket, and puts their neighbours into later ones.
/// Returns how many it put there.
std::int64_t settle(Spread& spread, std::int64_t bucket, std::span<Reached> cells);

}  // namespace bitgrid::simd
