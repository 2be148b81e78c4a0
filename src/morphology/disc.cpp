#include "morphology/disc.hpp"

#include <algorithm>
#include <cmath>

namespace bitgrid {
namespace {

// The most cells of this size away that an obstacle is nearer than `room`.
std::int64_t reach_within(double room, double cell_size) {
  const double cells = std::ceil(room / cell_size + 0.5) - 1;
  return static_cast<std::int64_t>(std::min(cells, static_cast<double>(Grid::max_side)));
}

}  // namespace

double Disc::distance(std::int64_t rows, std::int64_t cols) const {
  const double down = std::max(static_cast<double>(rows) - 0.5, 0.0) * cell_height;
  const double across = std::max(static_cast<double>(cols) - 0.5, 0.0) * cell_width;
  return std::sqrt(down * down + across * across);
}

std::int64_t Disc::reach_across(std::int64_t rows) const {
  const double room = radius * (1 - radius_tolerance);
  const double down = distance(rows, 0);
  return down >= room ? -1 : reach_within(std::sqrt((room - down) * (room + down)), cell_width);
}

std::int64_t Disc::reach_down() const {
  return reach_within(radius * (1 - radius_tolerance), cell_height);
}

}  // namespace bitgrid
