#pragma once

#include <algorithm>
#include <cstdint>

#include "bitgrid/detail/extent.hpp"
#include "grid/ends.hpp"
#include "simd/sums.hpp"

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

/// Sorts as the number does: flipping the top bit makes int64 sort as uint64.
inline std::int64_t order_key(std::int64_t value, bool is_unsigned) {
  return is_unsigned ? value ^ INT64_MIN : value;
}

/// Exact sums over a blob of any size. In a volume, rows count within their plane.
struct Totals {
  Wide row_sum = 0, col_sum = 0;
  std::int64_t area = 0;
  /// From Keep::weigh: square metres in degrees, or above 0 for nodata in a space.
  double weight = 0;
  std::int64_t value = 0;  ///< Of its cells, if it was found by value or label.
  std::uint32_t row_start = UINT32_MAX, col_start = UINT32_MAX, row_stop = 0, col_stop = 0;
  std::uint32_t plane_start = UINT32_MAX, plane_stop = 0;
  Wide plane_sum = 0;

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
            piece.col_stop,
            0,
            1};
  }

  static Totals of(const simd::VolumeSums& piece, std::uint32_t first_plane, double weight,
                   std::int64_t value) {
    return {static_cast<std::int64_t>(piece.row_sum),
            static_cast<std::int64_t>(piece.twice_col_sum / 2),
            static_cast<std::int64_t>(piece.area),
            weight,
            value,
            ~piece.not_row_start,
            ~piece.not_col_start,
            piece.row_stop,
            piece.col_stop,
            ~piece.not_plane_start + first_plane,
            piece.plane_stop + first_plane,
            static_cast<std::int64_t>(piece.plane_sum + piece.area * first_plane)};
  }

  void add(const Totals& other) {
    row_sum += other.row_sum;
    col_sum += other.col_sum;
    plane_sum += other.plane_sum;
    area += other.area;
    weight += other.weight;
    row_start = std::min(row_start, other.row_start);
    col_start = std::min(col_start, other.col_start);
    row_stop = std::max(row_stop, other.row_stop);
    col_stop = std::max(col_stop, other.col_stop);
    plane_start = std::min(plane_start, other.plane_start);
    plane_stop = std::max(plane_stop, other.plane_stop);
  }

  /// Moves the centroid by this many cells, and leaves the box.
  void move_centroid(Voxel by) {
    plane_sum += Wide{area} * by.plane;
    row_sum += Wide{area} * by.row;
    col_sum += Wide{area} * by.col;
  }
};

/// Whether a blob's box lies against a side of the box from `start` to before `stop`.
inline bool reaches(const Totals& blob, Side side, Voxel start, Voxel stop) {
  const Axis axis = axis_across(side);
  return is_far(side)
             ? Voxel{blob.plane_stop, blob.row_stop, blob.col_stop}.*axis == stop.*axis
             : Voxel{blob.plane_start, blob.row_start, blob.col_start}.*axis == start.*axis;
}

/// The edges of a grid that do not wrap.
class Border {
 public:
  Border(const detail::Extent& extent, Wrap wrap)
      : planes_(extent.planes, extent.is_volume && !wrap.planes),
        rows_(extent.rows, !wrap.rows),
        cols_(extent.cols, !wrap.cols) {}

  [[nodiscard]] bool is_touched_by(const Totals& blob) const {
    return blob.row_start == rows_.start || blob.col_start == cols_.start ||
           blob.row_stop == rows_.stop || blob.col_stop == cols_.stop ||
           blob.plane_start == planes_.start || blob.plane_stop == planes_.stop;
  }

 private:
  struct Ends {
    Ends(std::int64_t size, bool exist) : start(exist ? 0 : -1), stop(exist ? size : -1) {}
    std::int64_t start, stop;
  };

  Ends planes_, rows_, cols_;
};

/// What the pieces of a band add up to. Without either kind of sums, only their values are kept.
struct BandSums {
  const simd::PieceSums* sums = nullptr;
  const simd::VolumeSums* volume_sums = nullptr;
  const double* weights = nullptr;
  std::int64_t first_layer = 0;

  [[nodiscard]] bool empty() const { return sums == nullptr && volume_sums == nullptr; }

  [[nodiscard]] Totals totals(const simd::BandRuns& runs, std::uint32_t piece) const {
    const std::int64_t value = runs.of_values ? runs.value[piece] : 0;
    const double weight = weights == nullptr ? 0 : weights[piece];
    if (sums != nullptr) return Totals::of(sums[piece], first_layer, weight, value);
    if (volume_sums != nullptr) return Totals::of(volume_sums[piece], first_layer, weight, value);
    return {.value = value};
  }
};

}  // namespace bitgrid
