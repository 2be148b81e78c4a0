#pragma once

#include <array>
#include <cstdint>

namespace bitgrid {

/// A cell that is nearer than the radius by no more than this share of it is far enough.
inline constexpr double radius_tolerance = 1e-9;

/// In a volume it is a ball.
struct Disc {
  double radius = 0;
  double cell_height = 1;  ///< In the radius's unit.
  double cell_width = 1;
  /// By Side: whether that edge of the grid is an obstacle.
  std::array<bool, 6> walled{true, true, true, true, true, true};
  double cell_depth = 0;  ///< Of a ball.
  bool in_world_units = false;

  [[nodiscard]] Disc with_radius(double other) const {
    Disc disc = *this;
    disc.radius = other;
    return disc;
  }

  /// From a cell's centre to the nearest point of the cell this many rows and columns away.
  [[nodiscard]] double distance(std::int64_t rows, std::int64_t cols) const;

  /// The most columns away that an obstacle `rows` rows away is too near; -1 if none is.
  [[nodiscard]] std::int64_t reach_across(std::int64_t rows) const;
  [[nodiscard]] std::int64_t reach_down() const;
};

}  // namespace bitgrid
