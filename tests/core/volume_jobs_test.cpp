// Paths, octrees and routes in volumes, against plain algorithms.
#include <gtest/gtest.h>

#include <cmath>
#include <queue>
#include <set>

#include "bitgrid/bitgrid.hpp"
#include "volumes.hpp"

namespace bitgrid {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

struct Walker {
  Walker(Dice& dice, int turn, std::int64_t most_cols, std::int64_t least_percent)
      : block(dice, {1 + dice.below(9), 1 + dice.below(9), 1 + dice.below(most_cols), true}, 1,
              least_percent),
        view(block.view()),
        options{.moves = static_cast<Moves>(volume_connectivities[turn % 3]),
                .cut_corners = dice.below(2) == 0,
                .threads = thread_counts[dice.below(3)]} {
    if (dice.below(2) == 0) return;
    for (double& side : sides) side = 0.25 + static_cast<double>(dice.below(30)) / 7;
    world = {.coefficients = {sides[2], 0, 0, 0, sides[1], 0}, .cell_depth = sides[0]};
    view.internal.internal.place = &world;
  }

  [[nodiscard]] double length_of(Voxel step) const {
    return std::hypot(static_cast<double>(step.plane) * sides[0],
                      static_cast<double>(step.row) * sides[1],
                      static_cast<double>(step.col) * sides[2]);
  }

  [[nodiscard]] bool may_step(const Block& open, Voxel from, Voxel step) const {
    for (int i = options.cut_corners ? 7 : 0; i < 8; ++i) {
      if (open.at(from + Voxel{i / 4 * step.plane, i / 2 % 2 * step.row, i % 2 * step.col}) == 0)
        return false;
    }
    return std::ranges::count(steps, step) == 1;
  }

  [[nodiscard]] std::vector<Voxel> cells_of(const VolumeEnd& end) const {
    std::vector<Voxel> cells = end.cells;
    block.each([&](Voxel cell) {
      if (end.side && beyond(cell, *end.side) == 0) cells.push_back(cell);
    });
    return cells;
  }

  [[nodiscard]] std::int64_t beyond(Voxel cell, Side side) const {
    const auto [planes, rows, cols, is_volume] = block.extent;
    return std::array{cell.col,   cols - 1 - cell.col,    cell.row, rows - 1 - cell.row,
                      cell.plane, planes - 1 - cell.plane}[static_cast<int>(side)];
  }

  [[nodiscard]] std::vector<double> lengths(const Block& open, const VolumeEnd& from) const {
    std::vector<double> found(open.values.size(), unreached);
    std::set<std::pair<double, Voxel>> queue;
    for (const Voxel cell : cells_of(from)) {
      if (open.at(cell) != 0) queue.emplace(0, cell);
    }
    for (; !queue.empty(); queue.erase(queue.begin())) {
      const auto [length, cell] = *queue.begin();
      if (found[open.index(cell)] != unreached) continue;
      found[open.index(cell)] = length;
      for (const Voxel step : steps) {
        if (may_step(open, cell, step)) queue.emplace(length + length_of(step), cell + step);
      }
    }
    return found;
  }

  [[nodiscard]] double shortest(const Block& open, const VolumeEnd& from,
                                const VolumeEnd& to) const {
    const std::vector<double> found = lengths(open, from);
    double least = unreached;
    for (const Voxel cell : cells_of(to)) least = std::min(least, found[open.index(cell)]);
    return least;
  }

  // The cells that keep this far, in the world, from closed ones and from sides that are no end.
  [[nodiscard]] Block fitting(double radius, const VolumeEnd& from, const VolumeEnd& to) const {
    Block fits = block;
    const auto gap = [](std::int64_t cells, double side) {
      return std::max(static_cast<double>(std::abs(cells)) - 0.5, 0.0) * side;
    };
    block.each([&](Voxel cell) {
      double room = unreached;
      for (int i = 0; i < 6; ++i) {
        const auto side = static_cast<Side>(i);
        if (from.side != side && to.side != side)
          room = std::min(room, gap(beyond(cell, side) + 1, sides[2 - i / 2]));
      }
      block.each([&](Voxel other) {
        const Voxel apart = other - cell;
        if (block.at(other) != 0) return;
        room = std::min(room, std::hypot(gap(apart.plane, sides[0]), gap(apart.row, sides[1]),
                                         gap(apart.col, sides[2])));
      });
      fits.values[block.index(cell)] = room >= radius * (1 - 1e-9) ? 1 : 0;
    });
    return fits;
  }

  VolumeEnd any_end(Dice& dice) const {
    if (dice.below(2) == 0) return static_cast<Side>(dice.below(6));
    return block.any_cell(dice);
  }

  void expect_path(const VolumePath& path, const Block& open, const VolumeEnd& from,
                   const VolumeEnd& to) const {
    const double least = shortest(open, from, to);
    ASSERT_EQ(path.found, least != unreached);
    if (!path) return;
    double walked = 0;
    for (std::size_t i = 1; i < path.cells.size(); ++i) {
      ASSERT_TRUE(may_step(open, path.cells[i - 1], path.cells[i] - path.cells[i - 1]));
      walked += length_of(path.cells[i] - path.cells[i - 1]);
    }
    EXPECT_EQ(std::ranges::count(cells_of(from), path.cells.front()), 1);
    EXPECT_EQ(std::ranges::count(cells_of(to), path.cells.back()), 1);
    EXPECT_NEAR(walked, least, 1e-9);
    EXPECT_NEAR(path.world_length.value_or(path.length), least, 1e-9);
  }

  Block block;
  VolumeView view;
  VolumePathOptions options;
  std::vector<Voxel> steps = steps_of(static_cast<int>(options.moves));
  std::array<double, 3> sides{1, 1, 1};
  Transform world;
};

TEST(Volumes, PathsAndDistancesEqualDijkstras) {
  Dice dice(11);
  for (int turn = 0; turn < 240; ++turn) {
    SCOPED_TRACE(turn);
    const Walker test(dice, turn, turn % 8 == 0 ? 70 : 9, 30);
    const VolumeEnd from = test.any_end(dice);
    const VolumeEnd to = test.any_end(dice);
    test.expect_path(find_path(test.view, from, to, test.options), test.block, from, to);
    const Buffer<double> lengths = distances(test.view, from, test.options);
    ASSERT_TRUE(std::ranges::equal(lengths, test.lengths(test.block, from), [](double a, double b) {
      return a == b || std::abs(a - b) < 1e-9;
    }));
  }
}

TEST(Volumes, ABallPassesUpToTheWidestRadiusAndNoFurther) {
  Dice dice(12);
  int wide = 0;
  for (int turn = 0; turn < 150; ++turn) {
    SCOPED_TRACE(turn);
    const Walker test(dice, turn, 9, 92);
    const VolumeEnd from = test.any_end(dice);
    const VolumeEnd to = test.any_end(dice);
    VolumePathOptions options = test.options;
    options.widest = true;
    const VolumePath widest = find_path(test.view, from, to, options);
    ASSERT_EQ(widest.found, test.shortest(test.block, from, to) != unreached);
    if (!widest) continue;
    const double radius = widest.world_max_radius.value_or(*widest.max_radius);
    wide += radius > std::ranges::max(test.sides) / 2 ? 1 : 0;
    test.expect_path(widest, test.fitting(radius, from, to), from, to);
    const Block wider = test.fitting(radius * (1 + 1e-6), from, to);
    ASSERT_EQ(test.shortest(wider, from, to), unreached);
    EXPECT_EQ(wider.at(*widest.gap), 0);
    EXPECT_EQ(std::ranges::count(widest.cells, *widest.gap), 1);
    for (const double share : {0.7, 1.01}) {
      options = test.options;
      (widest.world_max_radius ? options.world_radius : options.radius) = share * radius;
      const VolumePath path = find_path(test.view, from, to, options);
      test.expect_path(path, test.fitting(share * radius, from, to), from, to);
      EXPECT_EQ(path.max_radius, path ? std::nullopt : widest.max_radius);
    }
  }
  EXPECT_GT(wide, 20);
}

TEST(Volumes, TortuosityIsOnlyBetweenOppositeSides) {
  Volume bent(3, 2, 1, true);
  bent.set({0, 1, 0}, false);
  bent.set({2, 0, 0}, false);
  EXPECT_EQ(find_path(bent, Side::back, Side::front).geodesic_tortuosity, 1.5);
  EXPECT_FALSE(find_path(bent, Side::front, Side::bottom).geodesic_tortuosity);
  EXPECT_FALSE(find_path(bent, Side::left, Side::right).geodesic_tortuosity);
  EXPECT_EQ(find_path(Grid::from_rows({"110", "011"}), Side::left, Side::right).geodesic_tortuosity,
            1.5);
}

void cut_cube(const Block& block, Voxel first, std::int64_t size, const QuadtreeOptions& limits,
              std::vector<OctreeLeaf>& leaves, std::string& code) {
  if (!block.extent.contains(first)) return;
  std::set<bool> seen;
  for (std::int64_t i = 0; i < size * size * size && seen.size() < 2; ++i) {
    const Voxel cell = first + Voxel{i / size / size, i / size % size, i % size};
    if (block.extent.contains(cell)) seen.insert(block.at(cell) != 0);
  }
  if (size <= limits.max_size.value_or(size) && (seen.size() == 1 || size <= limits.min_size)) {
    const int value = seen.size() == 2 ? 2 : static_cast<int>(*seen.begin());
    leaves.push_back({first.plane, first.row, first.col, size, static_cast<LeafValue>(value)});
    code += std::to_string(value);
    return;
  }
  const std::int64_t half = size / 2;
  code += '(';
  for (int i = 0; i < 8; ++i)
    cut_cube(block, first + Voxel{i / 4 * half, i / 2 % 2 * half, i % 2 * half}, half, limits,
             leaves, code);
  code += ')';
}

TEST(Volumes, TheOctreeEqualsThatOfTheRecursion) {
  Dice dice(13);
  for (int turn = 0; turn < 200; ++turn) {
    SCOPED_TRACE(turn);
    const std::int64_t side = 1 << dice.below(5);
    const bool is_cube = turn % 4 == 0;
    const Block block(dice,
                      is_cube ? detail::Extent{side, side, side, true}
                              : detail::Extent{1 + dice.below(20), 1 + dice.below(12),
                                               1 + dice.below(turn % 5 == 0 ? 70 : 12), true},
                      1, dice.below(2) * 97);
    QuadtreeOptions limits{.min_size = 1 << dice.below(2) * dice.below(3),
                           .threads = thread_counts[turn % 3]};
    if (dice.below(3) == 0) limits.max_size = limits.min_size << dice.below(3);
    const Octree tree = quadtree(block.view(1 + dice.below(3)), limits);
    std::vector<OctreeLeaf> leaves;
    std::string code;
    const auto longest = std::max({block.extent.planes, block.extent.rows, block.extent.cols});
    cut_cube(block, {}, static_cast<std::int64_t>(std::bit_ceil<Word>(longest)), limits, leaves,
             code);
    ASSERT_EQ(tree.leaves(), leaves);
    for (const QuadtreeLevel& level : tree.levels) {
      std::array<std::int64_t, 3> counts{};
      for (const OctreeLeaf& leaf : leaves)
        counts[static_cast<int>(leaf.value)] += leaf.size == level.size ? 1 : 0;
      ASSERT_EQ(counts, (std::array{level.unselected, level.selected, level.mixed}));
    }
    ASSERT_EQ(is_cube ? tree.code() : code, code);
  }
}

// Routes that share no cell, and a cut of as many cells, prove each other the best.
TEST(Volumes, RoutesShareNoCellAndTheirCutStopsAll) {
  Dice dice(14);
  constexpr std::array<std::pair<Side, Side>, 6> ways{{{Side::left, Side::right},
                                                       {Side::top, Side::bottom},
                                                       {Side::right, Side::left},
                                                       {Side::bottom, Side::top},
                                                       {Side::front, Side::back},
                                                       {Side::back, Side::front}}};
  for (int turn = 0; turn < 240; ++turn) {
    SCOPED_TRACE(turn);
    const Walker test(dice, 0, turn % 8 == 0 ? 70 : 9, 35);
    VolumeRouteOptions options{.direction = static_cast<Direction>(turn % 6)};
    VolumeEnd from = ways[turn % 6].first;
    VolumeEnd to = ways[turn % 6].second;
    for (VolumeEnd* end : {&from, &to}) {
      if (turn % 5 != 0) continue;
      Volume mask(test.view.planes(), test.view.rows(), test.view.cols());
      *end = std::vector{test.block.any_cell(dice), test.block.any_cell(dice),
                         test.block.any_cell(dice)};
      for (const Voxel cell : end->cells) mask.set(cell);
      (end == &from ? options.sources : options.targets) = std::move(mask);
    }
    const VolumeRoutes found = find_routes(test.view, options);
    ASSERT_EQ(count_routes(test.view, options), found.count);
    ASSERT_EQ(std::ssize(found.routes), found.count);
    std::set<Voxel> used;
    for (const std::vector<Voxel>& route : found.routes) {
      ASSERT_GT(std::ranges::count(test.cells_of(from), route.front()), 0);
      ASSERT_GT(std::ranges::count(test.cells_of(to), route.back()), 0);
      for (std::size_t i = 0; i < route.size(); ++i) {
        ASSERT_TRUE(used.insert(route[i]).second && test.block.at(route[i]) != 0);
        ASSERT_TRUE(i == 0 || test.may_step(test.block, route[i - 1], route[i] - route[i - 1]));
      }
    }
    Block rest = test.block;
    for (const Voxel cell : found.cut) rest.values[rest.index(cell)] = 0;
    ASSERT_EQ(std::ssize(found.cut), found.count);
    ASSERT_EQ(test.shortest(rest, from, to), unreached);
    const Flooded throats(rest, 26, {},
                          [&](Voxel cell) { return std::ranges::count(found.cut, cell); });
    ASSERT_EQ(found.throats, std::ssize(throats.blobs));
  }
}

}  // namespace
}  // namespace bitgrid
