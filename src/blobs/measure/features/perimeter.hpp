#pragma once

#include <array>
#include <numbers>

#include "blobs/measure/features/edge_count.hpp"

namespace bitgrid::features {

/// Crofton's formula: how often lines in four directions cross the outline.
struct Perimeter {
  static constexpr const char* name = "perimeter";
  static constexpr std::optional<Feature> feature = Feature::perimeter;
  static constexpr auto column = &BlobTable::perimeter;
  static constexpr Needs needs = Needs::outline;

  static double of(const Shape& shape) {
    const auto sides = static_cast<double>(EdgeCount::of(shape));
    const auto corners =
        static_cast<double>(2 * (2 * shape.cells - shape.outline.falling - shape.outline.rising));
    return std::numbers::pi / 8 * (sides + corners / std::numbers::sqrt2);
  }
};

/// In oblong cells, the four directions are unevenly spread. Each stands for the angles that are
/// nearer to it than to its neighbours.
struct WorldPerimeter : Perimeter {
  static constexpr const char* name = "world_perimeter";
  static constexpr auto column = &BlobTable::world_perimeter;
  static constexpr int world_power = 1;

  static double of(const Shape& shape) {
    const auto [a, b, c, d, e, f] = shape.world->coefficients;
    const Outline& outline = shape.outline;
    const double area = std::abs(a * e - b * d);
    // In order of angle: along a row, falling, along a column, rising; and each one's opposite.
    const std::array<WorldPoint, 6> steps{
        {{a - b, d - e}, {a, d}, {a + b, d + e}, {b, e}, {b - a, e - d}, {-a, -d}}};
    const std::array entries{outline.runs, shape.cells - outline.falling,
                             shape.cells - outline.vertical, shape.cells - outline.rising};
    double length = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const WorldPoint before = steps[i];
      const WorldPoint after = steps[i + 2];
      const double angle = std::atan2(std::abs(before.x * after.y - before.y * after.x),
                                      before.x * after.x + before.y * after.y);
      const double spacing = area / std::hypot(steps[i + 1].x, steps[i + 1].y);
      length += static_cast<double>(entries[i]) * spacing * angle / 2;
    }
    return length;
  }
};

}  // namespace bitgrid::features
