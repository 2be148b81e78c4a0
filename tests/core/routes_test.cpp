// Routes that are legal and disjoint, with a cut of as many cells, prove each other right.
#include <optional>
#include <set>

#include "grid/reshape.hpp"
#include "routes/forward.hpp"
#include "samples.hpp"

namespace bitgrid {
namespace {

struct Problem {
  const Grid& open;
  RouteOptions options;
  Grid sources, targets;

  [[nodiscard]] bool allows(Cell from, Cell to) const {
    const std::array on{to.col - from.col, to.row - from.row, from.col - to.col, from.row - to.row};
    return is_step(open, from, to, options.moves, options.cut_corners) &&
           (options.moves != Moves::forward || on[static_cast<int>(options.direction)] == 1);
  }

  [[nodiscard]] Grid reachable(const std::set<Cell>& cut) const {
    Grid seen(open.rows(), open.cols());
    std::vector<Cell> waiting;
    const auto visit = [&](Cell cell) {
      if (!open.at(cell) || seen.at(cell) || cut.contains(cell)) return;
      seen.set(cell);
      waiting.push_back(cell);
    };
    each_cell(open, [&](Cell cell) { sources.at(cell) ? visit(cell) : void(); });
    while (!waiting.empty()) {
      const Cell cell = waiting.back();
      waiting.pop_back();
      for (const Cell next : around(cell)) allows(cell, next) ? visit(next) : void();
    }
    return seen;
  }

  [[nodiscard]] bool is_cut(const std::set<Cell>& cut) const {
    const Grid seen = reachable(cut);
    bool crosses = false;
    each_cell(open, [&](Cell cell) { crosses = crosses || (seen.at(cell) && targets.at(cell)); });
    return !crosses;
  }
};

Problem random_problem(Dice& dice, const Grid& open, bool masks) {
  constexpr std::array moves{Moves::forward, Moves::four, Moves::eight, Moves::eight};
  Problem problem{open,
                  {moves[dice.below(4)], dice.below(2) == 0, static_cast<Direction>(dice.below(4))},
                  Grid(open.rows(), open.cols()),
                  Grid(open.rows(), open.cols())};
  if (masks) {
    for (Grid* mask : {&problem.sources, &problem.targets}) {
      *mask = dice.grid(open.rows(), open.cols(), 0, 0.2);
      mask->set(dice.cell_in(open));
    }
    return problem;
  }
  each_cell(open, [&](Cell cell) {
    const std::array on{cell.col == 0, cell.row == 0, cell.col == open.cols() - 1,
                        cell.row == open.rows() - 1};
    const int direction = static_cast<int>(problem.options.direction);
    problem.sources.set(cell, on[direction]);
    problem.targets.set(cell, on[(direction + 2) % 4]);
  });
  return problem;
}

// The first cell of each route that cannot be left, by a plain search of the residual graph.
std::vector<Cell> nearest_cut(const Problem& problem, const Routes& found) {
  const Grid& open = problem.open;
  std::vector<std::optional<Cell>> before(open.rows() * open.cols());
  Grid used(open.rows(), open.cols());
  for (const std::vector<Cell>& route : found.routes) {
    for (const Cell cell : route) used.set(cell);
    for (std::size_t i = 1; i < route.size(); ++i) before[index_in(open, route[i])] = route[i - 1];
  }
  Grid left(open.rows(), open.cols());
  std::vector<Cell> waiting;
  const auto enter = [&](Cell cell) {
    const std::optional<Cell> exit = used.at(cell) ? before[index_in(open, cell)] : cell;
    if (!open.at(cell) || !exit || left.at(*exit)) return;
    left.set(*exit);
    waiting.push_back(*exit);
  };
  each_cell(open, [&](Cell cell) { problem.sources.at(cell) ? enter(cell) : void(); });
  while (!waiting.empty()) {
    const Cell cell = waiting.back();
    waiting.pop_back();
    enter(cell);
    for (const Cell next : around(cell)) problem.allows(cell, next) ? enter(next) : void();
  }
  std::vector<Cell> cut;
  for (const std::vector<Cell>& route : found.routes) {
    const auto first = std::ranges::find_if(route, [&](Cell cell) { return !left.at(cell); });
    if (first != route.end()) cut.push_back(*first);
  }
  std::ranges::sort(cut);
  return cut;
}

void expect_proof(const Problem& problem, const Routes& found) {
  ASSERT_EQ(std::ssize(found.routes), found.count);
  Grid used(problem.open.rows(), problem.open.cols());
  for (const std::vector<Cell>& route : found.routes) {
    ASSERT_TRUE(problem.sources.at(route.front()) && problem.targets.at(route.back()));
    for (std::size_t i = 0; i < route.size(); ++i) {
      ASSERT_TRUE(problem.open.at(route[i]) && !used.at(route[i]) &&
                  (i == 0 || problem.allows(route[i - 1], route[i])));
      used.set(route[i]);
    }
  }
  const std::set<Cell> cut(found.cut.begin(), found.cut.end());
  ASSERT_EQ(std::ssize(cut), found.count);
  ASSERT_TRUE(problem.is_cut(cut));
  ASSERT_TRUE(found.cut == nearest_cut(problem, found));
  Grid cut_cells(used.rows(), used.cols());
  for (const Cell cell : cut) cut_cells.set(cell);
  const Labels throats = label(cut_cells);
  ASSERT_EQ(found.throats, throats.count);
  for (std::size_t i = 0; i < cut.size(); ++i) {
    ASSERT_EQ(found.throat[i], throats.labels[index_in(used, found.cut[i])]);
  }
}

TEST(Routes, ComeWithTheirProofUnderEveryRule) {
  Dice dice(40);
  for (int i = 0; i < 4000 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Grid open = dice.awkward_grid(0.5);
    Problem problem = random_problem(dice, open, i % 3 == 0);
    problem.options.threads = thread_counts[dice.below(3)];
    if (i % 3 == 0) {
      problem.options.sources = problem.sources;
      problem.options.targets = problem.targets;
    }
    const Routes found = find_routes(open, problem.options);
    expect_proof(problem, found);
    ASSERT_EQ(count_routes(open, problem.options), found.count);
    ASSERT_EQ(count_routes(open), textbook::count_routes(open));
  }
}

// Discs, boxes and lines, which may overlap or pass the grid's edge.
Grid patch_in(Dice& dice, const Grid& open) {
  const Cell middle = dice.cell_in(open);
  const Cell reach{dice.below(30), dice.below(30)};
  const bool is_round = dice.below(2) == 0;
  Grid patch(open.rows(), open.cols());
  each_cell(open, [&](Cell cell) {
    const std::int64_t rows = std::abs(cell.row - middle.row);
    const std::int64_t cols = std::abs(cell.col - middle.col);
    patch.set(cell, is_round ? rows * rows + cols * cols <= reach.row * reach.row
                             : rows <= reach.row && cols <= reach.col);
  });
  return patch;
}

TEST(Routes, BetweenPatchesComeWithTheirProof) {
  Dice dice(42);
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Grid open = dice.grid(128 + dice.below(20), 128 + dice.below(20), 0.5);
    Problem problem = random_problem(dice, open, false);
    problem.options.sources = problem.sources = patch_in(dice, open);
    problem.options.targets = problem.targets = patch_in(dice, open);
    expect_proof(problem, find_routes(open, problem.options));
  }
}

TEST(Routes, BetweenManyPatchesOrSidesOfALargeGridComeWithTheirProof) {
  Dice dice(44);
  for (int i = 0; i < 200 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Grid open = dice.grid(128 + dice.below(20), 128 + dice.below(20), 0.6);
    Problem problem = random_problem(dice, open, false);
    const auto patches = [&] {
      Grid all = dice.grid(open.rows(), open.cols(), 0, 0.005);
      for (int more = 0; more < 3; ++more) {
        const Grid patch = patch_in(dice, open);
        each_cell(open, [&](Cell cell) { patch.at(cell) ? all.set(cell) : void(); });
      }
      return all;
    };
    if (i % 4 != 0) {
      problem.options.sources = problem.sources = patches();
      problem.options.targets = problem.targets = patches();
    }
    expect_proof(problem, find_routes(open, problem.options));
  }
}

TEST(ForwardRoutes, EqualTheGreedySearchWithRowsOfEitherWidth) {
  Dice dice(43);
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const std::int64_t side = i % 100 == 0 ? 900 : 150;
    const Grid open = dice.grid(1 + dice.below(side), 1 + dice.below(side), 0.5);
    std::vector<Route> narrow;
    std::vector<Route> wide;
    const std::int64_t count = textbook::count_routes(open);
    ASSERT_EQ(forward_routes_in<std::int32_t>(transposed(open), &narrow, Work()), count);
    ASSERT_EQ(forward_routes_in<std::int64_t>(transposed(open), &wide, Work()), count);
    ASSERT_TRUE(narrow == wide);
  }
}

TEST(Routes, NoOtherCutLeavesFewerCellsReachable) {
  Dice dice(41);
  for (int i = 0; i < 150; ++i) {
    const Grid open = dice.grid(3, 4, 0.6, 1);
    const Problem problem = random_problem(dice, open, false);
    const Routes found = find_routes(open, problem.options);
    const std::int64_t least = problem.reachable({found.cut.begin(), found.cut.end()}).count();
    for (unsigned subset = 0; subset < 4096; ++subset) {
      if (std::popcount(subset) != found.count) continue;
      std::set<Cell> cut;
      each_cell(open, [&](Cell cell) {
        (subset >> index_in(open, cell) & 1) != 0 ? void(cut.insert(cell)) : void();
      });
      ASSERT_TRUE(!problem.is_cut(cut) || problem.reachable(cut).count() >= least);
    }
  }
}

TEST(Routes, AvoidTheCommonMistakes) {
  const Grid order = Grid::from_rows({"11011", "11111", "11101"});
  const Grid closed_start = Grid::from_rows({"01"});
  Grid late_wall(200, 200, true);
  for (int r = 0; r < 200; ++r) late_wall.set({r, 198}, false);
  for (const auto& [grid, count] : {std::pair{order, 2}, {closed_start, 0}, {late_wall, 0}}) {
    EXPECT_EQ(count_routes(grid), count);
    EXPECT_EQ(textbook::count_routes(grid), count);
  }
}

TEST(Routes, RefuseBadMasks) {
  const Grid open(3, 3, true);
  const Grid small(2, 3, true);
  const Grid empty(3, 3);
  for (const Grid* mask : {&small, &empty}) {
    EXPECT_THROW(static_cast<void>(count_routes(open, {.sources = *mask, .targets = open})),
                 InvalidArgument);
  }
  EXPECT_THROW(static_cast<void>(count_routes(open, {.sources = open})), InvalidArgument);
}

}  // namespace
}  // namespace bitgrid
