// The public calls: each checks its arguments, sets out a board, and runs a classic algorithm.
#include <memory>

#include "bitgrid/error.hpp"
#include "path/diagnose.hpp"
#include "path/markers.hpp"
#include "textbook/classic.hpp"

namespace bitgrid::textbook {
namespace {

template <class Count>
std::int64_t flood_fill(const GridView& grid, const BlobOptions& options, Count&& count) {
  if (detail::has_filters(options)) throw InvalidArgument("the textbook flood fill has no filters");
  if (options.by != By::selection) throw InvalidArgument("the textbook flood fill has no values");
  if (along_any_axis(options.wrap)) throw InvalidArgument("the textbook flood fill has no wrap");
  extent_of(grid).expect_flat("the textbook flood fill");
  const Neighbourhood neighbourhood = Neighbourhood::in(extent_of(grid), options.connectivity);
  const Work work = Work::of(options);
  const WholeGrid cells(grid, work.part(0, 0));
  Board image(*cells, Pixel::background, Pixel::image);
  Trace trace(work, *cells);
  return count(image, neighbourhood, trace);
}

// The first difference between the rows or the columns, from the highest bit down, decides.
bool in_z_order(const Leaf& a, const Leaf& b) {
  const std::int64_t rows = a.row ^ b.row;
  const std::int64_t cols = a.col ^ b.col;
  return rows < cols && rows < (rows ^ cols) ? a.col < b.col : a.row < b.row;
}

}  // namespace

MarkedPath solve_maze(const GridView& grid, const End& start, const End& goal,
                      const PathOptions& options) {
  extent_of(grid).expect_flat("the textbook method");
  if (options.moves != Moves::four)
    throw InvalidArgument("the classic maze search has 4 moves only");
  expect_plain_search(options, "the classic maze search");
  const Work work = Work::of(options);
  const std::vector<Cell> starts = cells_of(start, grid, "the start");
  const std::vector<Cell> goals = cells_of(goal, grid, "the goal");
  const Disc disc = disc_of(grid, options, start, goal);
  const WholeGrid cells(with_markers_open(grid), work.part(0, 0));
  const Grid open = eroded(*cells, disc, work.part(0, 0));
  Board maze(open, Mark::wall, Mark::unvisited);
  Trace trace(work, open);
  Found found{.cells = search_maze(maze, starts, goals, MazeForm::check_before_call, trace)};
  if (!found.cells.empty()) found.cost = (std::ssize(found.cells) - 1) * straight_cost;
  if (open_among(goals, open).empty()) found.reason = Reason::goal_blocked;
  if (open_among(starts, open).empty()) found.reason = Reason::start_blocked;
  MarkedPath path{path_of(std::move(found), grid.transform()), std::move(maze.cells)};
  if (!path) {
    diagnose(path, {*cells, nullptr, grid.transform()}, {starts, goals}, disc, work.part(1, 1));
  }
  return path;
}

std::int64_t blob_area(const GridView& grid, Cell cell, const BlobOptions& options) {
  return flood_fill(grid, options,
                    [&](Board<Pixel>& image, Neighbourhood neighbourhood, Trace& trace) {
                      return count_cells(image, cell, neighbourhood, trace);
                    });
}

std::int64_t count_blobs(const GridView& grid, const BlobOptions& options) {
  return flood_fill(grid, options, count_all_blobs);
}

Quadtree quadtree(const GridView& grid, Method method, const QuadtreeOptions& options) {
  extent_of(grid).expect_flat("the textbook method");
  const LevelRange range = LevelRange::of(grid, options);
  const Work work = Work::of(options);
  const WholeGrid cells(grid, work.part(0, 0));
  Trace trace(work, *cells);
  const auto leaves = std::make_shared<std::vector<Leaf>>(
      cut_sheet({*cells, Shade::white, Shade::black}, range, method, trace));
  std::vector<QuadtreeLevel> levels;
  for (int level = range.root; level >= 0; --level) levels.push_back({std::int64_t{1} << level});
  for (const Leaf& leaf : *leaves) {
    QuadtreeLevel& level = levels[range.root - std::countr_zero(static_cast<Word>(leaf.size))];
    if (leaf.value == LeafValue::selected) ++level.selected;
    if (leaf.value == LeafValue::unselected) ++level.unselected;
    if (leaf.value == LeafValue::mixed) ++level.mixed;
  }
  if (options.counts_only) return QuadtreeMaker::make(grid, std::move(levels), {});
  if (method != Method::top_down) std::ranges::sort(*leaves, in_z_order);
  return QuadtreeMaker::make(grid, std::move(levels), [leaves](const auto& visit, const Progress&) {
    std::ranges::for_each(*leaves, visit);
  });
}

std::int64_t count_routes(const GridView& grid, const Progress& progress) {
  extent_of(grid).expect_flat("the textbook method");
  const Work work(1, &progress);
  const WholeGrid cells(grid, work.part(0, 0));
  Board ground(*cells, Ground::blocked, Ground::free);
  Trace trace(work, *cells);
  return lay_routes(ground, trace);
}

}  // namespace bitgrid::textbook
