// The sums of an intensity image over blobs.
#pragma once

#include <limits>
#include <vector>

#include "blobs/label/labelled_band.hpp"
#include "blobs/label/totals.hpp"

namespace bitgrid {

struct Brightness {
  std::int64_t cells = 0;
  double sum = 0;
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  /// Whole numbers of up to 16 bits keep the exact sum of their squares. Others would lose digits
  /// that way, and keep the sum of their squared distances from their mean.
  Wide squares = 0;
  double scatter = 0;
  bool has_nan = false;

  void add(const Brightness& other);
  /// The standard deviation of the population.
  [[nodiscard]] double deviation() const;
};

/// Sums `image`, a band of values, over each piece of `runs`.
void sum_brightness(const simd::BandRuns& runs, const Band& image, std::vector<Brightness>& pieces);

}  // namespace bitgrid
