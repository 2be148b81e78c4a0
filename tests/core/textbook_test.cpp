#include <pthread.h>

#include "samples.hpp"

namespace bitgrid {
namespace {

TEST(Textbook, TheClassicMazeGetsItsMarks) {
  Grid maze = Grid::from_rows({"00000001", "01101101", "00010001", "01001100", "01110011",
                               "01000101", "00010001", "01110100"});
  maze.invert();
  const textbook::MarkedPath path = textbook::solve_maze(maze, {0, 0}, {7, 7});
  std::string marks;
  for (const textbook::Mark mark : path.marks) marks += std::to_string(static_cast<int>(mark));
  EXPECT_EQ(marks, "3222222131121121322122213122112231112211313331213331333101110133");
  EXPECT_EQ(path.cells.size(), 17U);
}

// Returns the corridor's last cell.
Cell carve_spiral(Grid& grid) {
  Cell cell;
  Cell step{0, 1};
  grid.set(cell);
  for (std::int64_t turn = 0, length = grid.rows() - 1; length > 1; ++turn) {
    for (std::int64_t i = 0; i < length; ++i)
      grid.set(cell = {cell.row + step.row, cell.col + step.col});
    step = {step.col, -step.row};
    if (turn >= 2 && turn % 2 == 0) length -= 2;
  }
  return cell;
}

void* solve_spiral(void* /*unused*/) {
  Grid spiral(4096, 4096);
  const Cell end = carve_spiral(spiral);
  const std::int64_t cells = spiral.count();
  EXPECT_GT(cells, 8'000'000);
  const auto length = static_cast<double>(cells - 1);
  EXPECT_EQ(textbook::solve_maze(spiral, {0, 0}, end).length, length);
  EXPECT_EQ(find_path(spiral, {0, 0}, end).length, length);
  EXPECT_LT(find_path(spiral, {0, 0}, end, {Moves::eight, true}).length, length);
  const PathFinder finder(spiral);
  finder.prepare();
  EXPECT_EQ(std::ssize(finder.find({0, 0}, end).cells), cells);
  EXPECT_EQ(textbook::blob_area(spiral, end), cells);
  EXPECT_EQ(blob_area(spiral, end), cells);
  EXPECT_EQ(count_blobs(spiral), 1);
  EXPECT_EQ(textbook::count_routes(spiral), count_routes(spiral));
  EXPECT_EQ(find_routes(spiral, {Moves::four}).count, 2);
  for (const auto method :
       {textbook::Method::top_down, textbook::Method::bottom_up, textbook::Method::loop}) {
    const QuadtreeOptions options{.min_size = 4, .counts_only = true};
    EXPECT_TRUE(textbook::quadtree(spiral, method, options).levels ==
                quadtree(spiral, options).levels);
  }
  return nullptr;
}

TEST(HugeGrids, ASpiralNeedsNoMoreThanOneMebibyteOfStack) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 1 << 20);
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, solve_spiral, nullptr), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace
}  // namespace bitgrid
