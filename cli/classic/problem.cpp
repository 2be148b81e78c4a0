#include "classic/problem.hpp"

#include <fmt/format.h>

#include <bit>

#include "bitgrid/bitgrid.hpp"

namespace bitgrid::cli {
namespace {

Cell last_cell(const Grid& grid) { return {grid.rows() - 1, grid.cols() - 1}; }

Grid zeros_of(Grid grid) {
  grid.invert();
  return grid;
}

std::string solve_maze(const Case& given) {
  return find_path(zeros_of(given.grid), Cell{}, last_cell(given.grid)) ? "yes\n" : "no\n";
}

std::string solve_blob(const Case& given) {
  return fmt::format("{}\n", blob_area(given.grid, given.at));
}

std::string solve_paper(const Case& given) {
  const Quadtree tree = quadtree(given.grid, {.counts_only = true});
  return fmt::format("{}\n{}\n", tree.unselected_leaves, tree.selected_leaves);
}

std::string solve_pipes(const Case& given) {
  return fmt::format("{}\n", count_routes(zeros_of(given.grid)));
}

std::string solve_brackets(const Case& given) { return quadtree(given.grid).code() + '\n'; }

std::string solve_shortest(const Case& given) {
  const Path path = find_path(given.grid, Cell{}, last_cell(given.grid));
  if (!path)
    throw InvalidArgument(
        "this problem promises a path of 1s from corner to corner, but there is none");
  return fmt::format("{}\n", path.cells.size());
}

std::string solve_estates(const Case& given) {
  BlobTable table = measure(given.grid, {Connectivity::four});
  std::ranges::sort(table.area);
  std::string text = fmt::format("{}\n", table.size());
  for (const std::int64_t area : table.area) text += fmt::format("{}\n", area);
  return text;
}

std::string solve_largest(const Case& given) {
  return fmt::format("{}\n", Blobs(given.grid).largest_area());
}

void open_end_columns(Case& given) {
  for (std::int64_t r = 0; r < given.grid.rows(); ++r) {
    given.grid.set({r, 0}, false);
    given.grid.set({r, given.grid.cols() - 1}, false);
  }
}

// Opens cells back from the goal, until it joins the start.
void open_a_path(Case& given) {
  Grid& grid = given.grid;
  grid.set({0, 0});
  for (Cell cell = last_cell(grid); !find_path(grid, Cell{}, last_cell(grid));
       --(cell.row > cell.col ? cell.row : cell.col)) {
    grid.set(cell);
  }
}

}  // namespace

const std::vector<Problem>& problems() {
  using Header = Problem::Header;
  // The first two have no stated limits. 30 × 30 cells stay within Python's depth of recursion.
  static const std::vector<Problem> all{
      {.name = "maze", .solve = solve_maze, .least = {1, 1}, .most = {30, 30}, .spaced = true},
      {.name = "blob",
       .solve = solve_blob,
       .least = {1, 1},
       .most = {30, 30},
       .spaced = true,
       .has_cell = true},
      {.name = "boj2630",
       .solve = solve_paper,
       .least = {2, 2},
       .most = {128, 128},
       .spaced = true,
       .power_of_two = true},
      {.name = "jungol1335",
       .solve = solve_paper,
       .least = {2, 2},
       .most = {128, 128},
       .spaced = true,
       .power_of_two = true},
      {.name = "boj3109",
       .solve = solve_pipes,
       .least = {1, 5},
       .most = {10000, 500},
       .header = Header::rows_and_cols,
       .symbols = ".x",
       .mend = open_end_columns},
      {.name = "boj1992",
       .solve = solve_brackets,
       .least = {1, 1},
       .most = {64, 64},
       .power_of_two = true},
      {.name = "boj2178",
       .solve = solve_shortest,
       .least = {2, 2},
       .most = {100, 100},
       .header = Header::rows_and_cols,
       .mend = open_a_path},
      {.name = "boj2667", .solve = solve_estates, .least = {5, 5}, .most = {25, 25}},
      {.name = "uva871",
       .solve = solve_largest,
       .least = {1, 1},
       .most = {25, 25},
       .header = Header::cases},
  };
  return all;
}

std::string Problem::answer(const Cases& cases) const {
  std::string text;
  for (const Case& given : cases) text += (text.empty() ? "" : "\n") + solve(given);
  return text;
}

bool Problem::allows_size(std::int64_t rows, std::int64_t cols) const {
  return rows >= least.row && rows <= most.row && cols >= least.col && cols <= most.col &&
         (header != Header::side || rows == cols) &&
         (!power_of_two || std::has_single_bit(static_cast<Word>(rows)));
}

}  // namespace bitgrid::cli
