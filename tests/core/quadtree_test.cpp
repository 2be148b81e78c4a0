#include "samples.hpp"

namespace bitgrid {
namespace {

using textbook::Method;
constexpr std::array methods{Method::top_down, Method::bottom_up, Method::loop};

void expect_repaints(const Grid& grid, const std::vector<Leaf>& leaves) {
  std::int64_t covered = 0;
  Grid painted(grid.rows(), grid.cols());
  for (const Leaf& leaf : leaves) {
    std::array<bool, 2> has{};
    for (auto r = leaf.row; r < std::min(leaf.row + leaf.size, grid.rows()); ++r) {
      for (auto c = leaf.col; c < std::min(leaf.col + leaf.size, grid.cols()); ++c) {
        painted.set({r, c});
        has[grid.at({r, c}) ? 1 : 0] = true;
        ++covered;
      }
    }
    ASSERT_TRUE(has[0] == (leaf.value != LeafValue::selected) &&
                has[1] == (leaf.value != LeafValue::unselected));
  }
  EXPECT_EQ(covered, grid.rows() * grid.cols());
  EXPECT_EQ(painted.count(), covered);
}

TEST(Quadtree, EqualsTheClassicMethodsAndRepaintsTheGrid) {
  Dice dice(20);
  for (int i = 0; i < 1500 && !HasFailure(); ++i) {
    const Grid grid =
        i % 50 == 0 ? dice.grid(128 + i / 50, 600 - i / 10, 0.9, 1) : dice.awkward_grid();
    QuadtreeOptions options{.threads = thread_counts[i % 3]};
    if (dice.below(3) == 0) options.min_size = 1 << dice.below(8);
    if (dice.below(3) == 0) options.max_size = options.min_size << dice.below(6);
    const Quadtree tree = quadtree(in_bands(grid, i % 4), options);
    const std::vector<Leaf> leaves = tree.leaves();
    expect_repaints(grid, leaves);
    for (const Method method : methods) {
      const Quadtree classic = textbook::quadtree(grid, method, options);
      ASSERT_TRUE(tree.levels == classic.levels) << "grid " << i;
      ASSERT_TRUE(leaves == classic.leaves()) << "grid " << i;
    }
  }
}

TEST(Quadtree, CountsALargeStreamOnAnyThreads) {
  Grid grid = generate(Pattern::blobs, 4200, 1100, {3, 0.05});
  for (int pass = 0; pass < 2; ++pass, grid.invert()) {
    const Quadtree classic = textbook::quadtree(grid, Method::top_down);
    for (const int threads : thread_counts) {
      Streamed rows(grid);
      EXPECT_TRUE(quadtree(rows, {.counts_only = true, .threads = threads}).levels ==
                  classic.levels);
    }
  }
}

TEST(Quadtree, AUniformSheetIsOneLeafByEveryMethod) {
  const Grid sheet(8, 8, true);
  EXPECT_EQ(quadtree(sheet).selected_leaves, 1);
  for (const Method method : methods)
    EXPECT_EQ(textbook::quadtree(sheet, method).selected_leaves, 1);
}

TEST(Quadtree, WritesTheBracketString) {
  EXPECT_EQ(quadtree(Grid::from_rows({"0000", "0011", "0011", "0011"})).code(), "(0(0011)01)");
  EXPECT_EQ(quadtree(Grid(1, 1)).code(), "0");
  EXPECT_THROW(static_cast<void>(quadtree(Grid(3, 3)).code()), InvalidArgument);
  EXPECT_THROW(static_cast<void>(quadtree(Grid(4, 4), {.min_size = 3})), InvalidArgument);
}

}  // namespace
}  // namespace bitgrid
