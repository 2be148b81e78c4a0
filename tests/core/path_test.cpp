#include <cmath>
#include <queue>
#include <thread>

#include "path/prepared.hpp"
#include "samples.hpp"

namespace bitgrid {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
const std::array<PathOptions, 3> rules{{{Moves::four}, {Moves::eight}, {Moves::eight, true}}};

double step_length(Cell a, Cell b) { return a.row == b.row || a.col == b.col ? 1 : std::sqrt(2.0); }

std::vector<Cell> cells_of(const End& end, const Grid& grid) {
  std::vector<Cell> cells = end.cells;
  if (!end.side) return cells;
  each_cell(grid, [&](Cell cell) {
    const std::array on{cell.col == 0, cell.col == grid.cols() - 1, cell.row == 0,
                        cell.row == grid.rows() - 1};
    if (on[static_cast<int>(*end.side)]) cells.push_back(cell);
  });
  return cells;
}

std::vector<double> dijkstra(const Grid& open, const End& start, const PathOptions& rule) {
  std::vector<double> lengths(open.rows() * open.cols(), infinity);
  std::priority_queue<std::pair<double, Cell>> queue;
  for (const Cell cell : cells_of(start, open)) {
    if (open.at(cell)) queue.emplace(lengths[index_in(open, cell)] = 0, cell);
  }
  while (!queue.empty()) {
    const Cell cell = queue.top().second;
    queue.pop();
    for (const Cell next : around(cell)) {
      if (!is_step(open, cell, next, rule.moves, rule.cut_corners)) continue;
      const double length = lengths[index_in(open, cell)] + step_length(cell, next);
      if (length < lengths[index_in(open, next)] - 1e-9)
        queue.emplace(-(lengths[index_in(open, next)] = length), next);
    }
  }
  return lengths;
}

// Measures from each centre to each closed square near it.
Grid where_disc_fits(const Grid& grid, double radius, const End& start, const End& goal) {
  const auto is_end = [&](Side side) { return start.side == side || goal.side == side; };
  const auto is_wall = [&](Cell cell) {
    if (grid.contains(cell)) return !grid.at(cell);
    return (cell.col < 0 && !is_end(Side::left)) ||
           (cell.col >= grid.cols() && !is_end(Side::right)) ||
           (cell.row < 0 && !is_end(Side::top)) ||
           (cell.row >= grid.rows() && !is_end(Side::bottom));
  };
  Grid open = grid;
  const int reach = static_cast<int>(radius) + 1;
  each_cell(grid, [&](Cell cell) {
    for (int r = -reach; r <= reach; ++r) {
      for (int c = -reach; c <= reach; ++c) {
        const double distance =
            std::hypot(std::max(std::abs(r) - 0.5, 0.0), std::max(std::abs(c) - 0.5, 0.0));
        if (distance < radius - 1e-12 && is_wall({cell.row + r, cell.col + c}))
          open.set(cell, false);
      }
    }
  });
  return open;
}

void expect_shortest(const Path& path, const Grid& open, const End& start, const End& goal,
                     const PathOptions& rule, const std::vector<double>& lengths) {
  double best = infinity;
  for (const Cell cell : cells_of(goal, open)) best = std::min(best, lengths[index_in(open, cell)]);
  ASSERT_EQ(path.found, best != infinity);
  if (!path) return;
  ASSERT_NEAR(path.length, best, 1e-7);
  ASSERT_GT(std::ranges::count(cells_of(start, open), path.cells.front()), 0);
  ASSERT_GT(std::ranges::count(cells_of(goal, open), path.cells.back()), 0);
  double walked = 0;
  for (std::size_t i = 1; i < path.cells.size(); ++i) {
    ASSERT_TRUE(is_step(open, path.cells[i - 1], path.cells[i], rule.moves, rule.cut_corners));
    walked += step_length(path.cells[i - 1], path.cells[i]);
  }
  ASSERT_NEAR(walked, best, 1e-7);
}

End any_end(Dice& dice, const Grid& grid) {
  const std::int64_t kind = dice.below(6);
  if (kind == 0) return static_cast<Side>(dice.below(4));
  if (kind == 1) return std::vector{dice.cell_in(grid), dice.cell_in(grid), dice.cell_in(grid)};
  return dice.open_cell_in(grid);
}

TEST(Path, EqualsDijkstraUnderEveryRuleAndRadius) {
  Dice dice(30);
  for (int i = 0; i < 6000 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    PathOptions rule = rules[i % 3];
    if (i % 4 == 0) rule.radius = static_cast<double>(dice.below(32)) / 10;
    const Grid grid = dice.awkward_grid(rule.radius > 0 ? 0.9 : 0.5);
    const End start = any_end(dice, grid);
    const End goal = any_end(dice, grid);
    const Grid open = where_disc_fits(grid, rule.radius, start, goal);
    const std::vector<double> lengths = dijkstra(open, start, rule);
    expect_shortest(find_path(grid, start, goal, rule), open, start, goal, rule, lengths);
    if (goal.side) continue;
    ASSERT_TRUE(std::ranges::equal(distances(grid, start, rule), lengths, [](double a, double b) {
      return a == b || std::abs(a - b) < 1e-7;
    }));
    if (rule.moves == Moves::four) {
      ASSERT_EQ(textbook::solve_maze(grid, start, goal, rule).reason,
                find_path(grid, start, goal, rule).reason);
    }
  }
}

TEST(Path, NearEndsOnALargeGridStillGiveTheShortest) {
  Dice dice(31);
  for (int i = 0; i < 12 && !HasFailure(); ++i) {
    PathOptions rule = rules[i % 3];
    rule.radius = i >= 9 ? 1.3 : 0;
    const Grid grid = i < 3 ? generate(Pattern::maze, 601, 601, {31})
                            : dice.grid(600, 640, i >= 9 ? 0.97 : 0.6, i >= 9 ? 0.98 : 0.65);
    const Grid open = where_disc_fits(grid, rule.radius, Cell{}, Cell{});
    const Cell start = dice.open_cell_in(open);
    const std::vector<double> lengths = dijkstra(open, start, rule);
    for (int j = 0; j < 40; ++j) {
      const Cell goal{start.row + dice.below(41) - 20, start.col + dice.below(41) - 20};
      if (grid.contains(goal))
        expect_shortest(find_path(grid, start, goal, rule), open, start, goal, rule, lengths);
    }
  }
}

TEST(Path, APreparedFinderEqualsDijkstra) {
  Dice dice(32);
  for (int i = 0; i < 900 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    PathOptions rule = rules[i % 3];
    rule.radius = i % 7 == 0 ? 1.2 : 0;
    const Grid grid = dice.awkward_grid(rule.radius > 0 ? 0.9 : 0.55);
    const Grid open = where_disc_fits(grid, rule.radius, Cell{}, Cell{});
    const PathFinder finder(grid, rule);
    if (i % 10 != 0) finder.prepare();
    const Cell start = dice.open_cell_in(open);
    const std::vector<double> lengths = dijkstra(open, start, rule);
    for (int j = 0; j < 20; ++j) {
      const Cell goal = dice.cell_in(grid);
      expect_shortest(finder.find(start, goal), open, start, goal, rule, lengths);
    }
  }
}

// Thin walls at any slant, which make long arcs, nodes to peel, and a core.
Grid streets(Dice& dice, std::int64_t side) {
  Grid grid(side, side + dice.below(side), true);
  for (std::int64_t walls = dice.below(side); walls > 0; --walls) {
    const Cell from = dice.cell_in(grid);
    const Cell slant{dice.below(17) - 8, dice.below(17) - 8};
    for (std::int64_t i = dice.below(40); i >= 0; --i) {
      const Cell cell{from.row + slant.row * i / 8, from.col + slant.col * i / 8};
      if (grid.contains(cell)) grid.set(cell, false);
    }
  }
  return grid;
}

TEST(Path, BothGraphsOfCornersEqualDijkstra) {
  Dice dice(35);
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Grid grid = i % 4 == 0 ? dice.awkward_grid(0.5) : streets(dice, 4 + dice.below(70));
    const Grid framed = cropped(grid, Box{0, 0, grid.rows(), grid.cols()}.grown(frame, frame));
    const PathOptions& rule = rules[i % 3];
    const Cell start = dice.open_cell_in(framed);
    const std::vector<double> lengths = dijkstra(framed, start, rule);
    for (const auto graph : {Prepared::Graph::subgoals, Prepared::Graph::jump_points}) {
      Prepared prepared(framed, rule_of(rule), Work(), graph);
      for (int j = 0; j < 20; ++j) {
        const Cell goal = dice.open_cell_in(framed);
        if (!framed.at(start) || !framed.at(goal)) continue;
        expect_shortest(path_of(prepared.find(start, goal, true), nullptr), framed, start, goal,
                        rule, lengths);
        ASSERT_EQ(prepared.find(goal, start, false).cost, prepared.find(start, goal, false).cost);
      }
    }
  }
}

TEST(Path, AFinderTakesTheGraphThatStaysSmall) {
  const auto graph_for = [](const Grid& grid, Rule rule) {
    const Grid framed = cropped(grid, Box{0, 0, grid.rows(), grid.cols()}.grown(frame, frame));
    return Prepared(framed, rule, Work()).graph();
  };
  Grid slanted(200, 200, true);
  each_cell(slanted, [&](Cell cell) {
    slanted.set(cell, cell.col % 50 < 10 || (3 * cell.row + cell.col) % 120 > 50);
  });
  EXPECT_EQ(graph_for(slanted, Rule::eight), Prepared::Graph::jump_points);
  const Grid scattered = generate(Pattern::noise, 1000, 1000, {1, 0.9995});
  for (const Rule rule : {Rule::four, Rule::eight, Rule::eight_cutting})
    EXPECT_EQ(graph_for(scattered, rule), Prepared::Graph::subgoals);
  EXPECT_EQ(graph_for(generate(Pattern::noise, 100, 100, {1, 0.8}), Rule::eight),
            Prepared::Graph::subgoals);
  EXPECT_EQ(graph_for(Grid(1, 5000, true), Rule::eight), Prepared::Graph::subgoals);
}

TEST(Path, AFinderAnswersManyThreadsAtOnce) {
  Dice dice(33);
  const Grid grid = generate(Pattern::noise, 150, 150, {1, 0.75});
  std::vector<Cell> starts;
  std::vector<Cell> goals;
  std::vector<double> expected;
  for (int i = 0; i < 300; ++i) {
    starts.push_back(dice.cell_in(grid));
    goals.push_back(dice.cell_in(grid));
    expected.push_back(find_path(grid, starts.back(), goals.back(), {Moves::eight}).length);
  }
  for (const int threads : thread_counts) {
    const PathFinder finder(grid, {.moves = Moves::eight, .threads = threads});
    const std::jthread other([&] {
      for (int i = 0; i < 300; ++i) EXPECT_EQ(finder.find(starts[i], goals[i]).length, expected[i]);
    });
    EXPECT_EQ(finder.lengths(starts, goals), expected);
  }
}

TEST(Path, TheLargestRadiusPassesAndNoLargerOneDoes) {
  Dice dice(34);
  int explained = 0;
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    const Grid grid = dice.awkward_grid(0.85);
    const End start = any_end(dice, grid);
    const End goal = any_end(dice, grid);
    const auto with_radius = [&](double radius) {
      PathOptions rule = rules[i % 3];
      rule.radius = radius;
      return find_path(grid, start, goal, rule);
    };
    const Path path = with_radius(i % 5 == 0 ? 1e6 : 4.0);
    ASSERT_EQ(path.max_radius.has_value(), !path && with_radius(0));
    if (!path.max_radius) continue;
    ++explained;
    EXPECT_TRUE(with_radius(*path.max_radius));
    EXPECT_FALSE(with_radius(*path.max_radius + 1e-5));
    EXPECT_TRUE(path.gap && grid.at(*path.gap));
  }
  EXPECT_GT(explained, 300);
}

TEST(Path, AFailureExplainsItself) {
  Grid rooms(21, 41, true);
  for (int r = 0; r < 21; ++r) rooms.set({r, 20}, r >= 9 && r <= 11);
  EXPECT_TRUE(find_path(rooms, {10, 5}, {10, 35}, {.radius = 1.5}));
  const Path wide = find_path(rooms, {10, 5}, {10, 35}, {.radius = 1.6});
  EXPECT_EQ(wide.reason, Reason::disconnected);
  EXPECT_EQ(wide.max_radius, 1.5);
  EXPECT_TRUE(wide.gap && wide.gap->row == 10 && std::abs(wide.gap->col - 20) <= 1);
  const Path blocked = find_path(Grid::from_rows({"1000", "0000", "0001"}), {0, 0}, {2, 1});
  EXPECT_EQ(blocked.reason, Reason::goal_blocked);
  EXPECT_EQ(blocked.nearest_open, (Cell{2, 3}));
  EXPECT_THROW(static_cast<void>(find_path(rooms, {-1, 0}, {0, 0})), InvalidArgument);
}

TEST(Path, CornersAndLengthsAreExact) {
  const Grid pinch = Grid::from_rows({"10", "01"});
  EXPECT_FALSE(find_path(pinch, {0, 0}, {1, 1}, {Moves::eight}));
  EXPECT_EQ(find_path(pinch, {0, 0}, {1, 1}, {Moves::eight, true}).length, std::sqrt(2.0));
  EXPECT_EQ(find_path(Grid(5, 9, true), {0, 0}, {4, 8}, {Moves::eight}).length,
            4 + 4 * std::sqrt(2.0));
  EXPECT_EQ(find_path(pinch, {0, 0}, {0, 0}).cells, std::vector{Cell{}});
}

TEST(Path, ASearchThatCannotFindTheWidestWayRefusesTo) {
  const Grid open(3, 3, true);
  EXPECT_THROW(PathFinder(open, {.widest = true}), InvalidArgument);
  EXPECT_THROW(std::ignore = textbook::solve_maze(open, Cell{}, Cell{}, {.widest = true}),
               InvalidArgument);
}

}  // namespace
}  // namespace bitgrid
