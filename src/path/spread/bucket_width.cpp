#include "path/spread/bucket_width.hpp"

#include <cmath>
#include <numbers>

#include "grid/bits.hpp"

namespace bitgrid {

std::vector<double> sample_of_steps(const Grid& open, simd::CostPlane costs) {
  if (!costs.is_given()) return {1};
  const std::int64_t count = std::min<std::int64_t>(512, divide_up(open.rows() * open.cols(), 256));
  std::vector<double> sample;
  for (std::int64_t i = 0; i < count; ++i) {
    // Multiples of the golden ratio fall evenly, whatever the period of a pattern.
    const double across = std::fmod(static_cast<double>(i) * std::numbers::phi, 1);
    const std::int64_t row = i * open.rows() / count;
    const std::int64_t col = next_bit(
        open.row(row).data(), static_cast<std::int64_t>(across * static_cast<double>(open.cols())),
        open.cols(), true);
    if (col == open.cols()) continue;
    const std::int64_t cell = row * open.cols() + col;
    sample.push_back(costs.at(cell) / 2 + costs.at(cell + (open.at({row, col + 1}) ? 1 : 0)) / 2);
  }
  std::ranges::sort(sample);
  return sample;
}

double bucket_width(std::span<const double> sample, double estimated) {
  constexpr double reach = Buckets<simd::Reached>::size / 2.0;  // A diagonal is longer.
  sample = {std::ranges::upper_bound(sample, estimated), sample.end()};
  double width = 1;
  std::int64_t fewest = INT64_MAX;
  // A few steps within a bucket are worth having fuller buckets.
  for (auto step = sample.begin() + std::ssize(sample) / 64; step != sample.end(); ++step) {
    const auto far = std::ranges::upper_bound(sample, (*step - estimated) * reach);
    const std::int64_t misfits = (step - sample.begin()) + (sample.end() - far);
    if (misfits >= fewest) continue;
    fewest = misfits;
    width = *step - estimated;
  }
  return width;
}

}  // namespace bitgrid
