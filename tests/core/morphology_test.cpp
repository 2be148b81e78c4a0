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

TEST(Erosion, ALargeDiscMayBeOblongAndReachOverOpenEdges) {
  Dice dice(51);
  for (int i = 0; i < 120 && !HasFailure(); ++i) {
    Grid grid(1 + dice.below(130), 1 + dice.below(200), true);
    std::vector<Cell> obstacles;
    for (std::int64_t walls = dice.below(6); walls > 0; --walls) {
      const Cell step{dice.below(2), dice.below(2)};
      Cell cell{dice.below(grid.rows()), dice.below(grid.cols())};
      for (auto n = dice.below(30); n >= 0 && grid.contains(cell);
           --n, cell = {cell.row + step.row, cell.col + step.col}) {
        grid.set(cell, false);
        obstacles.push_back(cell);
      }
    }
    const Disc disc{
        15.3 + static_cast<double>(dice.below(30)), i % 2 == 0 ? 1 : 0.6, i % 4 < 2 ? 1 : 2.1, {}};
    const Grid fits = eroded(grid, disc, Work(thread_counts[i % 3]), dice.below(40));
    each_cell(grid, [&](Cell cell) {
      const auto is_near = [&](Cell other) {
        return disc.distance(std::abs(other.row - cell.row), std::abs(other.col - cell.col)) <
               disc.radius * (1 - 1e-9);
      };
      ASSERT_EQ(fits.at(cell), std::ranges::none_of(obstacles, is_near)) << "grid " << i;
    });
  }
}

}  // namespace
}  // namespace bitgrid
