#include "blobs/measure/shape.hpp"

namespace bitgrid {

// Centring on whole numbers first keeps it exact.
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

Axes Axes::of(std::int64_t area, const Moments<Wide>& moments) {
  return of(scaled_covariance(area, moments.r, moments.r, moments.rr),
            scaled_covariance(area, moments.c, moments.c, moments.cc),
            scaled_covariance(area, moments.r, moments.c, moments.rc));
}

// Lengths do not depend on how the grid is turned, so the world's x may as well run along a row.
Axes Axes::in_world(const Transform& transform) const {
  const auto [a, b, c, d, e, f] = transform.coefficients;
  const double width = transform.cell_width();
  const double shear = (a * b + d * e) / width;
  const double height = std::abs(a * e - b * d) / width;
  return of(height * height * rows,
            width * width * cols + 2 * width * shear * both + shear * shear * rows,
            height * (width * both + shear * rows));
}

Axes Axes::of(double rows, double cols, double both) {
  const double spread = std::sqrt((rows - cols) * (rows - cols) / 4 + both * both);
  const double major = (rows + cols) / 2 + spread;
  const double minor = major == 0 ? 0 : std::max(0.0, rows * cols - both * both) / major;
  return {rows, cols, both, major, std::min(minor, major), spread};
}

}  // namespace bitgrid
