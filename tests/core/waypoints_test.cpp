// Waypoints and the clearance, against geometry that goes through every cell.
#include "path/waypoints/segments.hpp"
#include "terrains.hpp"

namespace bitgrid {
namespace {

// The share of a line that lies in a cell, shrunk by a margin; below 0 if it misses the cell.
double share_within(Cell cell, Cell from, Cell to, double margin = 0) {
  double enters = 0;
  double leaves = 1;
  for (const auto axis : {&Cell::row, &Cell::col}) {
    const auto way = static_cast<double>(to.*axis - from.*axis);
    const auto middle = static_cast<double>(cell.*axis - from.*axis);
    if (way == 0 && std::abs(middle) > 0.5 - margin) return -1;
    if (way == 0) continue;
    enters = std::max(enters, middle / way - (0.5 - margin) / std::abs(way));
    leaves = std::min(leaves, middle / way + (0.5 - margin) / std::abs(way));
  }
  return leaves - enters;
}

// The distance from a point of a line to a cell is convex, so a search by thirds finds its least.
double gap_between(Cell cell, Cell from, Cell to, const Disc& disc) {
  const auto gap_at = [&](double share) {
    const auto along = [&](auto axis) {
      const double apart = static_cast<double>(from.*axis - cell.*axis) +
                           share * static_cast<double>(to.*axis - from.*axis);
      return std::max(std::abs(apart) - 0.5, 0.0);
    };
    return std::hypot(along(&Cell::row) * disc.cell_height, along(&Cell::col) * disc.cell_width);
  };
  double low = 0;
  double high = 1;
  while (high - low > 1e-12) {
    const double third = (high - low) / 3;
    gap_at(low + third) < gap_at(high - third) ? high -= third : low += third;
  }
  return gap_at(low);
}

bool is_in_the_way(Cell cell, Cell from, Cell to, const Disc& disc, bool cuts_corners) {
  if (disc.radius == 0) return share_within(cell, from, to, cuts_corners ? 1e-6 : -1e-6) > 0;
  const double reach = disc.radius / std::min(disc.cell_height, disc.cell_width);
  return share_within(cell, from, to, -reach - 1) > 0 &&
         gap_between(cell, from, to, disc) < disc.radius * (1 - 1e-9);
}

TEST(Waypoints, ADiscSlidesExactlyWhereNoCellIsInItsWay) {
  Dice dice(41);
  int free = 0;
  for (int turn = 0; turn < 6000; ++turn) {
    SCOPED_TRACE(turn);
    Grid open(1 + dice.below(20), turn % 9 == 0 ? 140 : 1 + dice.below(20), true);
    const Cell wall = dice.cell_in(open);
    open.set(wall, false);
    const Cell from = dice.cell_in(open);
    const Cell to = dice.cell_in(open);
    const auto side = [&] {
      return turn % 2 == 0 ? 1 : 0.3 + static_cast<double>(dice.below(20)) / 9;
    };
    const Disc disc{static_cast<double>(dice.below(2) * dice.below(16)) / 4, side(), side()};
    const bool cuts_corners = dice.below(2) == 0;
    const bool slides = slides_freely(open, from, to, disc, cuts_corners);
    ASSERT_EQ(slides, !is_in_the_way(wall, from, to, disc, cuts_corners));
    free += slides ? 1 : 0;
  }
  EXPECT_GT(free, 1000);
  EXPECT_LT(free, 5000);
}

TEST(Waypoints, NoSegmentIsBlockedOrDearerThanTheCellsThatItReplaces) {
  Dice dice(42);
  std::size_t cells = 0;
  std::size_t kept = 0;
  for (int turn = 0; turn < 200; ++turn) {
    SCOPED_TRACE(turn);
    TestTerrain test(dice, {1, 5 + dice.below(30), 5 + dice.below(70)}, 85);
    if (turn % 2 == 0) {
      std::ranges::fill(test.costs, 1);
      test.options.cost.reset();
    }
    if (turn % 3 == 0 && !test.options.cut_corners) test.options.radius = 0.8;
    if (turn % 5 == 0) test.options.clearance = 2.5;
    const Cell start = test.open.extent.stacked(test.open.any_cell(dice));
    const Path path = find_path(test.view, start, centre_of(test.view, test.options), test.options);
    const Waypoints points = waypoints(path, test.view, test.options);
    ASSERT_EQ(points.cells.empty(), !path);
    if (!path) continue;
    ASSERT_EQ(points.cells.front(), path.cells.front());
    ASSERT_EQ(points.cells.back(), path.cells.back());
    double length = 0;
    auto at = path.cells.begin();
    for (std::size_t i = 1; i < points.cells.size(); ++i) {
      const Cell from = points.cells[i - 1];
      const Cell to = points.cells[i];
      double replaced = 0;
      for (; *at != to; ++at) {
        ASSERT_NE(at + 1, path.cells.end());
        replaced +=
            test.cost_of({0, at->row, at->col}, {0, at[1].row - at->row, at[1].col - at->col});
      }
      const double line = test.length_of({0, to.row - from.row, to.col - from.col});
      const bool cuts_corners = test.options.cut_corners && test.options.moves == Moves::eight;
      double cost = 0;
      test.open.each([&](Voxel cell) {
        const double share = share_within({cell.row, cell.col}, from, to);
        if (share > 1e-12) cost += test.costs[test.open.index(cell)] * share * line;
        EXPECT_TRUE(test.is_open(cell) || !is_in_the_way({cell.row, cell.col}, from, to,
                                                         {test.options.radius}, cuts_corners));
      });
      EXPECT_LE(cost, replaced * (1 + 1e-9));
      length += line;
    }
    EXPECT_NEAR(points.world_length.value_or(points.length), length, 1e-9);
    cells += path.cells.size();
    kept += points.cells.size();
  }
  EXPECT_GT(cells, 1500);
  EXPECT_LT(2 * kept, cells);
}

// A corridor 9 wide that turns a corner, and then narrows to one cell.
Grid bent_corridor() {
  Grid open(60, 60);
  each_cell(open, [&](Cell cell) {
    const bool across = cell.row >= 1 && cell.row <= 9 && cell.col <= 49;
    const bool down = cell.col >= 41 && cell.col <= 49 && cell.row >= 1;
    open.set(cell, (across || down) && (cell.row != 40 || cell.col == 42));
  });
  return open;
}

TEST(Clearance, KeepsToTheMiddleOfACorridorAndClosesNoGap) {
  const Grid open = bent_corridor();
  const PathOptions options{.moves = Moves::eight, .clearance = 20};
  const Path path = find_path(open, Cell{5, 5}, Cell{54, 45}, options);
  ASSERT_TRUE(path);
  EXPECT_FALSE(path.cost);
  for (const Cell cell : path.cells) {
    EXPECT_TRUE(cell.col > 38 || cell.row == 5);
    EXPECT_TRUE(cell.row < 12 || cell.row > 32 || cell.col == 45);
  }
  const Waypoints points = waypoints(path, open, options);
  for (std::size_t i = 1; i < points.cells.size(); ++i)
    EXPECT_GE(gap_between({10, 40}, points.cells[i - 1], points.cells[i], {}), 4);
}

TEST(Clearance, IsKeptWhereThereIsRoomAndNoMoreIsSought) {
  Grid open(80, 80, true);
  for (std::int64_t r = 0; r < 50; ++r) open.set({r, 40}, false);
  const Path preferred =
      find_path(open, Cell{10, 10}, Cell{10, 70}, {.moves = Moves::eight, .clearance = 6});
  const Path kept = find_path(open, Cell{10, 10}, Cell{10, 70},
                              {.moves = Moves::eight, .cut_corners = true, .radius = 6});
  EXPECT_DOUBLE_EQ(preferred.length, kept.length);
  for (const Cell cell : preferred.cells) EXPECT_GE(gap_between({49, 40}, cell, cell, {}), 6);
}

TEST(Clearance, KeepsToTheAxisOfAPipe) {
  Volume pipe(7, 7, 30, true);
  const VolumePath path = find_path(pipe, Voxel{0, 0, 0}, Voxel{0, 0, 29}, {.clearance = 9});
  EXPECT_EQ(std::ranges::count(path.cells, Voxel{3, 3, 15}), 1);
}

TEST(Centre, IsTheNearestCellThatThePathCanStandOn) {
  Grid open(9, 21, true);
  EXPECT_EQ(centre_of(open), (Cell{4, 10}));
  for (std::int64_t r = 0; r < 9; ++r) open.set({r, 9}, false), open.set({r, 10}, false);
  EXPECT_EQ(centre_of(open), (Cell{4, 11}));
  EXPECT_EQ(centre_of(open, {.radius = 1}), (Cell{4, 12}));
}

}  // namespace
}  // namespace bitgrid
