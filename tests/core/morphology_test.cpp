#include <cmath>

#include "morphology/erosion.hpp"
#include "samples.hpp"

namespace bitgrid {
namespace {

// Looks at every cell that could be too near, those outside the grid too.
bool disc_fits(const Grid& grid, Cell centre, double radius) {
  const auto reach = static_cast<std::int64_t>(radius) + 1;
  const auto gap = [](std::int64_t cells) {
    return std::max(std::abs(static_cast<double>(cells)) - 0.5, 0.0);
  };
  for (std::int64_t r = -reach; r <= reach; ++r) {
    for (std::int64_t c = -reach; c <= reach; ++c) {
      if (!grid.at({centre.row + r, centre.col + c}) && std::hypot(gap(r), gap(c)) < radius)
        return false;
    }
  }
  return true;
}

TEST(Erosion, KeepsTheCellsOnWhichTheDiscFits) {
  Dice dice(50);
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const Grid grid = dice.awkward_grid(0.85, 1);
    const double radius = 0.25 * static_cast<double>(1 + dice.below(16));
    const Grid fits = eroded(grid, {.radius = radius}, Work(thread_counts[i % 3]), dice.below(5));
    each_cell(grid, [&](Cell cell) {
      ASSERT_EQ(fits.at(cell), disc_fits(grid, cell, radius)) << "grid " << i;
    });
  }
}

}  // namespace
}  // namespace bitgrid
