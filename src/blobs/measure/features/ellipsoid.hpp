#pragma once

#include <cmath>

#include "bitgrid/blobs.hpp"
#include "blobs/measure/solid.hpp"

namespace bitgrid::features {

/// The length of one axis of the ellipsoid with the same second moments.
template <std::size_t Axis>
struct EllipsoidAxis {
  static constexpr Needs needs = Needs::ellipsoid;

  static double of(const Solid& solid) { return std::sqrt(20 * solid.spread[Axis]); }
};

struct SolidMajorAxis : EllipsoidAxis<0> {
  static constexpr const char* name = "major_axis";
  static constexpr std::optional<Feature> feature = Feature::major_axis;
  static constexpr auto column = &BlobTable::major_axis;
};

struct WorldSolidMajorAxis : SolidMajorAxis {
  static constexpr const char* name = "world_major_axis";
  static constexpr auto column = &BlobTable::world_major_axis;
  static constexpr int world_power = 1;
};

struct SolidMiddleAxis : EllipsoidAxis<1> {
  static constexpr const char* name = "middle_axis";
  static constexpr std::optional<Feature> feature = Feature::middle_axis;
  static constexpr auto column = &BlobTable::middle_axis;
};

struct WorldSolidMiddleAxis : SolidMiddleAxis {
  static constexpr const char* name = "world_middle_axis";
  static constexpr auto column = &BlobTable::world_middle_axis;
  static constexpr int world_power = 1;
};

struct SolidMinorAxis : EllipsoidAxis<2> {
  static constexpr const char* name = "minor_axis";
  static constexpr std::optional<Feature> feature = Feature::minor_axis;
  static constexpr auto column = &BlobTable::minor_axis;
};

struct WorldSolidMinorAxis : SolidMinorAxis {
  static constexpr const char* name = "world_minor_axis";
  static constexpr auto column = &BlobTable::world_minor_axis;
  static constexpr int world_power = 1;
};

}  // namespace bitgrid::features
