#include "blobs/shape.hpp"

#include <numbers>

#include "blobs/hull.hpp"

namespace bitgrid {
namespace {

constexpr double pi = std::numbers::pi;

template <class T>
void put(std::optional<Buffer<T>>& column, std::size_t index, T value) {
  if (column) (*column)[index] = value;
}

// n² times the covariance of x and y. Centring on whole numbers first keeps it exact.
double scaled_covariance(Wide n, Wide sum_x, Wide sum_y, Wide sum_xy) {
  constexpr Wide small = Wide{1} << 62;
  if (sum_x < small && sum_y < small && sum_xy < small)
    return to_double(n * sum_xy - sum_x * sum_y);
  const Wide x = sum_x / n;
  const Wide y = sum_y / n;
  const Wide centred = sum_xy - x * sum_y - y * sum_x + n * x * y;
  const Wide rest = (sum_x - n * x) * (sum_y - n * y);
  if (centred > -(small << 8) && centred < (small << 8)) return to_double(n * centred - rest);
  return to_double(n) * to_double(centred) - to_double(rest);
}

}  // namespace

void set_outline(BlobTable& table, std::size_t index, const Outline& outline) {
  const std::int64_t area = table.area[index];
  const std::int64_t sides = 2 * outline.runs + 2 * (area - outline.vertical);
  const std::int64_t corners = 2 * (2 * area - outline.diagonal);
  // Crofton's formula: how often lines in four directions cross the outline.
  const double perimeter =
      pi / 8 * (static_cast<double>(sides) + static_cast<double>(corners) / std::numbers::sqrt2);
  put(table.perimeter, index, perimeter);
  put(table.edge_count, index, sides);
  // Euler's formula, for the graph of runs: each contact beyond a spanning tree closes a loop.
  put(table.holes, index, 1 - outline.runs + outline.contacts);
  put(table.circularity, index,
      std::min(1.0, 4 * pi * static_cast<double>(area) / (perimeter * perimeter)));
}

void set_axes(BlobTable& table, std::size_t index, const Moments<Wide>& moments) {
  const std::int64_t n = table.area[index];
  const double rows = scaled_covariance(n, moments.r, moments.r, moments.rr);
  const double cols = scaled_covariance(n, moments.c, moments.c, moments.cc);
  const double both = scaled_covariance(n, moments.r, moments.c, moments.rc);
  const double spread = std::sqrt((rows - cols) * (rows - cols) / 4 + both * both);
  const double major = (rows + cols) / 2 + spread;
  const double minor = major == 0 ? 0 : std::max(0.0, rows * cols - both * both) / major;
  put(table.major_axis, index, 4 * std::sqrt(major) / static_cast<double>(n));
  put(table.minor_axis, index, 4 * std::sqrt(std::min(minor, major)) / static_cast<double>(n));
  put(table.eccentricity, index, major == 0 ? 0 : std::min(1.0, std::sqrt(2 * spread / major)));
  if (!table.orientation) return;
  const double tie = both > 0 ? pi / 4 : -pi / 4;
  (*table.orientation)[index] = rows == cols ? tie : std::atan2(2 * both, rows - cols) / 2;
}

void set_hull(BlobTable& table, std::size_t index, std::span<const Cell> hull) {
  put(table.solidity, index, static_cast<double>(table.area[index]) / hull_area(hull));
  if (table.feret) (*table.feret)[index] = hull_diameter(hull);
}

void set_brightness(BlobTable& table, std::size_t index, const Brightness& brightness) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  put(table.intensity_mean, index, brightness.sum / static_cast<double>(table.area[index]));
  put(table.intensity_min, index, brightness.has_nan ? nan : brightness.min);
  put(table.intensity_max, index, brightness.has_nan ? nan : brightness.max);
  put(table.intensity_sum, index, brightness.sum);
}

}  // namespace bitgrid
