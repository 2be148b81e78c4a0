// Paths and fields with costs, against a plain Dijkstra to the last digit.
#include "terrains.hpp"

namespace bitgrid {
namespace {

std::vector<Cell> some_cells(const TestTerrain& test, Dice& dice) {
  std::vector<Cell> cells(1 + dice.below(2) * dice.below(4));
  for (Cell& cell : cells) cell = test.open.extent.stacked(test.open.any_cell(dice));
  return cells;
}

// Returns whether there is a path.
bool expect_cheapest(const TestTerrain& test, const std::vector<double>& field,
                     const std::vector<Cell>& starts, const std::vector<Cell>& goals,
                     const Path& path) {
  const detail::Extent& extent = test.open.extent;
  double least = out_of_reach;
  for (const Cell goal : goals) least = std::min(least, field[goal.row * extent.cols + goal.col]);
  EXPECT_EQ(path.cost.value_or(out_of_reach), least);
  EXPECT_EQ(path.found, least != out_of_reach);
  if (!path) return false;
  double walked = 0;
  for (std::size_t i = 1; i < path.cells.size(); ++i) {
    const Voxel from = extent.voxel(path.cells[i - 1]);
    const Voxel step = extent.voxel(path.cells[i]) - from;
    EXPECT_EQ(std::ranges::count(test.steps, step), 1);
    walked += test.cost_of(from, step);
  }
  EXPECT_EQ(walked, least);
  EXPECT_GE(std::ranges::count(starts, path.cells.front()), 1);
  EXPECT_GE(std::ranges::count(goals, path.cells.back()), 1);
  return true;
}

TEST(Costs, FieldsAndPathsEqualDijkstras) {
  Dice dice(31);
  int found = 0;
  for (int turn = 0; turn < 400; ++turn) {
    SCOPED_TRACE(turn);
    detail::Extent size = Block::awkward_size(dice, turn % 3 == 0);
    if (turn % 20 == 1) size = {1, 90, 130};
    TestTerrain test(dice, size, 65);
    if (!size.is_volume && turn % 5 == 0) test.take_radius(0.7);
    const std::vector<Cell> starts = some_cells(test, dice);
    const std::vector<Cell> goals = some_cells(test, dice);
    std::vector<double> field = test.field(starts);
    if (turn % 4 == 0) {
      test.options.max_cost = field[dice.below(size.cells())];
      field = test.field(starts);
    }
    ASSERT_TRUE(std::ranges::equal(distances(test.view, starts, test.options), field));
    const Path path = find_path(test.view, starts, goals, test.options);
    found += expect_cheapest(test, field, starts, goals, path) ? 1 : 0;
  }
  EXPECT_GT(found, 150);
}

TEST(Costs, ASideStandsForAllOfItsCells) {
  Dice dice(32);
  for (int turn = 0; turn < 60; ++turn) {
    SCOPED_TRACE(turn);
    const TestTerrain test(dice, Block::awkward_size(dice, turn % 2 == 0), 70);
    std::vector<Cell> left;
    std::vector<Cell> right;
    for (std::int64_t r = 0; r < test.view.rows(); ++r) {
      left.push_back({r, 0});
      right.push_back({r, test.view.cols() - 1});
    }
    expect_cheapest(test, test.field(left), left, right,
                    find_path(test.view, Side::left, Side::right, test.options));
  }
}

TEST(CostsInWindows, NearEndsOnALargeGridStillGiveTheCheapest) {
  Dice dice(33);
  int found = 0;
  for (int turn = 0; turn < 6; ++turn) {
    SCOPED_TRACE(turn);
    TestTerrain test(dice, {1, 560, 600}, turn % 2 == 0 ? 97 : 65);
    if (turn == 4) test.take_radius(0.7);
    const Cell start{100 + dice.below(200), turn == 2 ? 12 : 300};
    const std::vector<double> field = test.field({start});
    for (int query = 0; query < 12; ++query) {
      const Cell goal = start + Cell{dice.below(21) - 10, dice.below(21) - 10};
      const Path path = find_path(test.view, start, goal, test.options);
      found += expect_cheapest(test, field, {start}, {goal}, path) ? 1 : 0;
    }
  }
  EXPECT_GT(found, 30);
}

TEST(CostsInWindows, ARoadThatLeavesTheWindowIsTaken) {
  constexpr std::int64_t side = 1200;
  std::vector<float> costs(side * side, 1000);
  for (std::int64_t r = 100; r <= 600; ++r) costs[r * side + 600] = costs[r * side + 604] = 1;
  std::fill_n(&costs[100 * side + 600], 4, 1);
  const Path path = find_path(ArrayView::of(costs.data(), side, side), Cell{600, 600},
                              Cell{600, 604}, {.cost = Costs()});
  EXPECT_EQ(path.cost, 1004);
}

TEST(CostsInWindows, AShortQueryReadsNoCostFarAway) {
  constexpr std::int64_t side = 1200;
  std::vector<float> costs(side * side, 2);
  costs.back() = -1;
  const GridView grid = ArrayView::of(costs.data(), side, side);
  EXPECT_EQ(find_path(grid, Cell{5, 5}, Cell{5, 15}, {.cost = Costs()}).cost, 20);
  EXPECT_THROW((void)distances(grid, Cell{5, 5}, {.cost = Costs()}), InvalidArgument);
}

TEST(Costs, ATableClosesTheValuesThatItDoesNotList) {
  const std::array<std::uint8_t, 6> classes{0, 7, 0, 0, 41, 0};
  const GridView grid = ArrayView::of(classes.data(), 2, 3);
  EXPECT_EQ(
      find_path(grid, Cell{0, 0}, Cell{0, 2}, {.cost = Costs{.table = {{0, 1}, {41, 5}}}}).cost, 8);
  EXPECT_EQ(find_path(grid, Cell{0, 0}, Cell{0, 2}, {.cost = Costs{.table = {{0, 1}}}}).reason,
            Reason::disconnected);
}

TEST(Costs, AVolumeTakesThemThroughItsOwnOptions) {
  const std::array<double, 4> costs{1, 9, 2, 1};
  const VolumeView volume = VolumeArray::of(costs.data(), 2, 1, 2);
  const VolumePath path =
      find_path(volume, Voxel{0, 0, 0}, Voxel{1, 0, 1}, {.cost = VolumeCosts()});
  EXPECT_EQ(path.cost, 3);
  EXPECT_EQ(path.cells[1], (Voxel{1, 0, 0}));
  EXPECT_EQ(
      find_path(volume, Voxel{0, 0, 0}, Voxel{1, 0, 1}, {.cost = VolumeCosts(), .max_cost = 2.9})
          .reason,
      Reason::too_costly);
}

}  // namespace
}  // namespace bitgrid
