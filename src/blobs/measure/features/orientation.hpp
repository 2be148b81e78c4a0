#pragma once

#include <numbers>

#include "blobs/measure/shape.hpp"

namespace bitgrid::features {

/// The angle from the axis of rows to the major axis, in radians.
struct Orientation {
  static constexpr const char* name = "orientation";
  static constexpr std::optional<Feature> feature = Feature::orientation;
  static constexpr auto column = &BlobTable::orientation;
  static constexpr Needs needs = Needs::axes;

  static double of(const Shape& shape) {
    const Axes& axes = shape.axes;
    if (axes.rows == axes.cols) return std::numbers::pi / (axes.both > 0 ? 4 : -4);
    return std::atan2(2 * axes.both, axes.rows - axes.cols) / 2;
  }
};

}  // namespace bitgrid::features
