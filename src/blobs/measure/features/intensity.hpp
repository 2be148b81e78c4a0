#pragma once

#include "blobs/measure/shape.hpp"

namespace bitgrid::features {

// No Feature names these: an intensity image asks for them all. One with a name of its own has that
// in place of "intensity".

struct IntensityMean {
  static constexpr const char* name = "intensity_mean";
  static constexpr std::optional<Feature> feature{};
  static constexpr auto column = &BlobTable::intensity_mean;
  static constexpr Needs needs = Needs::brightness;

  static double of(const Shape& shape) { return shape.brightness->sum / shape.area(); }
};

struct IntensityMin {
  static constexpr const char* name = "intensity_min";
  static constexpr std::optional<Feature> feature{};
  static constexpr auto column = &BlobTable::intensity_min;
  static constexpr Needs needs = Needs::brightness;

  static double of(const Shape& shape) {
    return shape.brightness->has_nan ? NAN : shape.brightness->min;
  }
};

struct IntensityMax {
  static constexpr const char* name = "intensity_max";
  static constexpr std::optional<Feature> feature{};
  static constexpr auto column = &BlobTable::intensity_max;
  static constexpr Needs needs = Needs::brightness;

  static double of(const Shape& shape) {
    return shape.brightness->has_nan ? NAN : shape.brightness->max;
  }
};

struct IntensitySum {
  static constexpr const char* name = "intensity_sum";
  static constexpr std::optional<Feature> feature{};
  static constexpr auto column = &BlobTable::intensity_sum;
  static constexpr Needs needs = Needs::brightness;

  static double of(const Shape& shape) { return shape.brightness->sum; }
};

struct IntensityStd {
  static constexpr const char* name = "intensity_std";
  static constexpr std::optional<Feature> feature{};
  static constexpr auto column = &BlobTable::intensity_std;
  static constexpr Needs needs = Needs::brightness;

  static double of(const Shape& shape) { return shape.brightness->deviation(); }
};

}  // namespace bitgrid::features
