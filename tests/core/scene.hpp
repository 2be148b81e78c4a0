#pragma once

#include <cmath>

#include "volumes.hpp"

namespace bitgrid {

// A block with cells of a size, whose shortest side is 1.
struct Scene : Block {
  Scene(Block cells, Dice& dice) : Block(std::move(cells)) {
    if (dice.below(2) == 0) return;
    constexpr std::array lengths{1.0, 1.5, 2.7};
    for (double& side : sides) side = lengths[dice.below(3)];
    sides[extent.is_volume ? dice.below(3) : 1 + dice.below(2)] = 1;
    world = {.coefficients = {sides[2], 0, 0, 0, sides[1], 0},
             .cell_depth = extent.is_volume ? sides[0] : 0};
  }

  static Scene filled(Dice& dice, detail::Extent size, std::int16_t value) {
    Block block(dice, {1, 0, 0}, 1);
    block.extent = size;
    block.values.assign(size.cells(), value);
    return {block, dice};
  }

  void add_ball(Voxel centre, std::int64_t radius) {
    const std::int64_t side = 2 * radius + 1;
    for (std::int64_t i = 0; i < (extent.is_volume ? side : 1) * side * side; ++i) {
      const Voxel step{extent.is_volume ? i / side / side - radius : 0, i / side % side - radius,
                       i % side - radius};
      if (extent.contains(centre + step) && length(step) <= static_cast<double>(radius))
        values[index(centre + step)] = 1;
    }
  }

  [[nodiscard]] double length(Voxel step) const {
    const auto square = [](std::int64_t cells, double side) {
      return (static_cast<double>(cells) * side) * (static_cast<double>(cells) * side);
    };
    return std::sqrt(square(step.plane, sides[0]) + square(step.row, sides[1]) +
                     square(step.col, sides[2]));
  }

  [[nodiscard]] GridView placed(std::int64_t layers) const {
    GridView view = stacked(layers);
    if (world) view.internal.place = &*world;
    return view;
  }

  // From each selected cell to each unselected one that lies beside a selected one.
  [[nodiscard]] std::vector<float> plain_distances() const {
    std::vector<Voxel> cells;
    each([&](Voxel cell) {
      if (at(cell) != 0) cells.push_back(cell);
    });
    std::vector<Voxel> shore;
    for (const Voxel step : steps_of(extent.is_volume ? 6 : 4)) {
      for (const Voxel cell : cells) {
        if (extent.contains(cell + step) && at(cell + step) == 0) shore.push_back(cell + step);
      }
    }
    std::ranges::sort(shore);
    shore.erase(std::unique(shore.begin(), shore.end()), shore.end());
    std::vector<float> distances(values.size());
    for (const Voxel cell : cells) {
      double least = INFINITY;
      for (const Voxel ground : shore) {
        if (static_cast<double>(std::abs(ground.row - cell.row)) < least &&
            static_cast<double>(std::abs(ground.col - cell.col)) < least)
          least = std::min(least, length(ground - cell));
      }
      distances[index(cell)] = static_cast<float>(least);
    }
    return distances;
  }

  std::array<double, 3> sides{1, 1, 1};
  std::optional<Transform> world;
};

}  // namespace bitgrid
