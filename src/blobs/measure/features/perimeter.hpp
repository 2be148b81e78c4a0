#pragma once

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
    const auto corners = static_cast<double>(2 * (2 * shape.cells - shape.outline.diagonal));
    return std::numbers::pi / 8 * (sides + corners / std::numbers::sqrt2);
  }
};

}  // namespace bitgrid::features
