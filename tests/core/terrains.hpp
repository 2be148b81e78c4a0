// Seeded costs in 2D and 3D, and their cheapest ways as a plain Dijkstra finds them.
#pragma once

#include <cmath>
#include <queue>

#include "volumes.hpp"

namespace bitgrid {

inline constexpr double out_of_reach = std::numeric_limits<double>::infinity();

struct TestTerrain {
  TestTerrain(Dice& dice, detail::Extent size, std::int64_t least_percent)
      : open(dice, size, 1, least_percent), costs(size.cells()) {
    const std::int64_t kind = dice.below(7);
    const bool as_floats = dice.below(2) == 0;
    const Block patches(dice, size, 3);
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const double share = static_cast<double>(dice.below(1 << 30)) / (1 << 30);
      const auto patch = static_cast<double>(patches.values[i]);
      costs[i] = std::array{1 + 9 * share,
                            share,
                            std::pow(10, 12 * share),
                            patch,
                            1 + patch / 8,
                            patch == 0 ? 1e-6 : 1e6 + patch,
                            patch == 0 ? 0 : std::pow(1e6, patch - 1)}[kind];
      if (dice.below(200) == 0) costs[i] = dice.below(2) == 0 ? NAN : out_of_reach;
    }
    if (as_floats) {
      floats.assign(costs.begin(), costs.end());
      costs.assign(floats.begin(), floats.end());
    }
    GridView values = as_floats ? ArrayView::of(floats.data(), size.stacked_rows(), size.cols)
                                : ArrayView::of(costs.data(), size.stacked_rows(), size.cols);
    values.internal.volume = view.internal.volume;
    const int neighbours = size.is_volume ? static_cast<int>(volume_connectivities[dice.below(3)])
                                          : (dice.below(3) == 0 ? 4 : 8);
    steps = steps_of(neighbours);
    options = {.moves = static_cast<Moves>(neighbours),
               .cut_corners = dice.below(2) == 0,
               .threads = thread_counts[dice.below(3)],
               .cost = Costs{values}};
    if (dice.below(2) == 0) return;
    for (double& side : sides) side = 0.25 + static_cast<double>(dice.below(30)) / 7;
    world = {.coefficients = {sides[2], 0, 0, 0, sides[1], 0},
             .cell_depth = size.is_volume ? sides[0] : 0};
    view.internal.place = &world;
  }
  TestTerrain(const TestTerrain&) = delete;
  TestTerrain& operator=(const TestTerrain&) = delete;
  ~TestTerrain() = default;

  [[nodiscard]] bool is_open(Voxel cell) const {
    return open.at(cell) != 0 && std::isfinite(costs[open.index(cell)]);
  }

  [[nodiscard]] bool has_room(Voxel cell) const {
    return is_open(cell) && (room.empty() || room[open.index(cell)]);
  }

  /// Closes the cells of a flat grid that are nearer than this to a closed one, or to the edge.
  void take_radius(double radius) {
    options.radius = radius;
    room.assign(costs.size(), true);
    const auto reach = static_cast<std::int64_t>(radius) + 1;
    const auto gap = [](std::int64_t cells) {
      return std::max(std::abs(static_cast<double>(cells)) - 0.5, 0.0);
    };
    open.each([&](Voxel cell) {
      for (std::int64_t r = -reach; r <= reach; ++r) {
        for (std::int64_t c = -reach; c <= reach; ++c) {
          if (!is_open(cell + Voxel{0, r, c}) && std::hypot(gap(r), gap(c)) < radius)
            room[open.index(cell)] = false;
        }
      }
    });
  }

  [[nodiscard]] double length_of(Voxel step) const {
    const auto square = [](std::int64_t cells, double side) {
      return (static_cast<double>(cells) * side) * (static_cast<double>(cells) * side);
    };
    return std::sqrt(square(step.plane, sides[0]) + square(step.row, sides[1]) +
                     square(step.col, sides[2]));
  }

  /// Infinite if it may not be taken.
  [[nodiscard]] double cost_of(Voxel from, Voxel step) const {
    for (int i = options.cut_corners ? 7 : 0; i < 8; ++i) {
      if (!has_room(from + Voxel{i / 4 * step.plane, i / 2 % 2 * step.row, i % 2 * step.col}))
        return out_of_reach;
    }
    return length_of(step) * ((costs[open.index(from)] + costs[open.index(from + step)]) / 2);
  }

  [[nodiscard]] std::vector<double> field(const std::vector<Cell>& sources) const {
    std::vector<double> found(costs.size(), out_of_reach);
    using Entry = std::pair<double, Voxel>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto offer = [&](Voxel cell, double cost) {
      if (cost == out_of_reach || cost > options.max_cost || cost >= found[open.index(cell)])
        return;
      found[open.index(cell)] = cost;
      queue.emplace(cost, cell);
    };
    for (const Cell cell : sources) {
      if (has_room(open.extent.voxel(cell))) offer(open.extent.voxel(cell), 0);
    }
    while (!queue.empty()) {
      const auto [cost, cell] = queue.top();
      queue.pop();
      if (cost > found[open.index(cell)]) continue;
      for (const Voxel step : steps) offer(cell + step, cost + cost_of(cell, step));
    }
    return found;
  }

  Block open;
  std::vector<double> costs;
  std::vector<float> floats;
  std::vector<bool> room;
  GridView view = open.stacked(2);
  PathOptions options;
  std::vector<Voxel> steps;
  std::array<double, 3> sides{1, 1, 1};
  Transform world;
};

}  // namespace bitgrid
