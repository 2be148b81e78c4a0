#include "path/waypoints/segments.hpp"

#include <cmath>

namespace bitgrid {
namespace {

// The greatest x that a disc covers between two values of y, on its way from 0,0 to `x`,`y`, where
// `y` is 0 or more. The disc must get between them.
// It reaches farthest when its side, square to its way, is on one of those two lines.
double reach_between(double low, double high, double x, double y, double radius) {
  double share = x > 0 ? 1 : 0;
  if (y > 0)
    share = std::clamp(((x > 0 ? high : low) + radius * x / std::hypot(x, y)) / y, 0.0, 1.0);
  const double gap = std::max({low - share * y, share * y - high, 0.0});
  return share * x + std::sqrt(std::max(radius * radius - gap * gap, 0.0));
}

}  // namespace

bool slides_freely(const Grid& open, Cell from, Cell to, const Disc& disc, bool cuts_corners) {
  // Far above rounding, and far below what a line between centres can miss a corner by.
  constexpr double hair = 1e-8;
  if (to.row < from.row) std::swap(from, to);
  const double half = disc.radius > 0 ? 0.5 : 0.5 + (cuts_corners ? -hair : hair);
  const double radius = disc.radius * (1 - 2 * radius_tolerance);
  const double x = static_cast<double>(to.col - from.col) * disc.cell_width;
  const double y = static_cast<double>(to.row - from.row) * disc.cell_height;
  const auto rows = static_cast<std::int64_t>(radius / disc.cell_height + half);
  for (std::int64_t r = std::max<std::int64_t>(from.row - rows, 0);
       r < std::min(to.row + rows + 1, open.rows()); ++r) {
    const auto down = static_cast<double>(r - from.row);
    // The most columns from the start at which a cell of this row is in the way.
    const auto cols_towards = [&](double across) {
      const double reach = reach_between((down - half) * disc.cell_height,
                                         (down + half) * disc.cell_height, across, y, radius);
      return static_cast<std::int64_t>(std::ceil(reach / disc.cell_width + half)) - 1;
    };
    const std::int64_t first = std::max<std::int64_t>(from.col - cols_towards(-x), 0);
    const std::int64_t stop = std::min(from.col + cols_towards(x) + 1, open.cols());
    if (next_bit(open.row(r).data(), first, stop, false) < stop) return false;
  }
  return true;
}

}  // namespace bitgrid
