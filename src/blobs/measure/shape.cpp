#include "blobs/measure/shape.hpp"

namespace bitgrid {
namespace {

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

Axes Axes::of(std::int64_t area, const Moments<Wide>& moments) {
  const double rows = scaled_covariance(area, moments.r, moments.r, moments.rr);
  const double cols = scaled_covariance(area, moments.c, moments.c, moments.cc);
  const double both = scaled_covariance(area, moments.r, moments.c, moments.rc);
  const double spread = std::sqrt((rows - cols) * (rows - cols) / 4 + both * both);
  const double major = (rows + cols) / 2 + spread;
  const double minor = major == 0 ? 0 : std::max(0.0, rows * cols - both * both) / major;
  return {rows, cols, both, major, std::min(minor, major), spread};
}

}  // namespace bitgrid
