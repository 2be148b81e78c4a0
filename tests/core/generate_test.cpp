
#include "samples.hpp"

namespace bitgrid {
namespace {

TEST(Generate, AMazeIsOneTreeFromCornerToCorner) {
  for (const Cell size : {Cell{3, 3}, {4, 9}, {21, 20}, {65, 129}}) {
    const Grid maze = generate(Pattern::maze, size.row, size.col, {.seed = 5});
    EXPECT_TRUE(find_path(maze, {0, 0}, {size.row - 1, size.col - 1}));
    const BlobTable table = measure(maze, {Connectivity::four}, {{Feature::holes}});
    ASSERT_EQ(table.size(), 1U);
    EXPECT_TRUE(table.holes && (*table.holes)[0] == 0);
  }
}

TEST(Generate, KeepsTheDensityAndTheSeed) {
  for (const Pattern pattern : {Pattern::noise, Pattern::blobs}) {
    for (const double density : {0.0, 0.1, 0.6, 1.0}) {
      const Grid grid = generate(pattern, 500, 400, {1, density});
      EXPECT_NEAR(static_cast<double>(grid.count()) / 200'000, density, 0.01);
      EXPECT_EQ(grid, generate(pattern, 500, 400, {1, density}));
    }
    EXPECT_NE(generate(pattern, 50, 50, {1}), generate(pattern, 50, 50, {2}));
  }
}

}  // namespace

}  // namespace bitgrid
