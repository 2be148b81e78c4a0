#include <limits>

#include "samples.hpp"

namespace bitgrid {
namespace {

template <class T>
void expect_packs(Dice& dice) {
  const Grid grid = dice.awkward_grid();
  std::vector<T> by_rows(grid.rows() * grid.cols());
  std::vector<T> by_cols(by_rows.size());
  each_cell(grid, [&](Cell cell) {
    const T selected = dice.below(2) == 0 ? std::numeric_limits<T>::max() : static_cast<T>(-1);
    const T unselected = dice.below(2) == 0 ? std::numeric_limits<T>::quiet_NaN() : T{};
    by_cols[cell.col * grid.rows() + cell.row] = by_rows[index_in(grid, cell)] =
        grid.at(cell) ? selected : unselected;
  });
  EXPECT_EQ(Grid(ArrayView::of(by_rows.data(), grid.rows(), grid.cols())), grid);
  ArrayView columns = ArrayView::of(by_cols.data(), grid.rows(), grid.cols());
  columns.row_stride = sizeof(T);
  columns.col_stride = grid.rows() * sizeof(T);
  EXPECT_EQ(Grid(columns), grid);
}

TEST(Grid, PacksEveryTypeInBothOrders) {
  Dice dice(1);
  for (int i = 0; i < 40; ++i) {
    expect_packs<std::uint8_t>(dice);
    expect_packs<std::int16_t>(dice);
    expect_packs<std::uint32_t>(dice);
    expect_packs<std::int64_t>(dice);
    expect_packs<float>(dice);
    expect_packs<double>(dice);
  }
}

TEST(Grid, UnpacksAndCountsItsCells) {
  Dice dice(2);
  for (int i = 0; i < 200; ++i) {
    const Grid grid = dice.awkward_grid();
    const Buffer<bool> cells = grid.unpack();
    each_cell(grid, [&](Cell cell) { ASSERT_EQ(cells[index_in(grid, cell)], grid.at(cell)); });
    EXPECT_EQ(grid.count(), std::ranges::count(cells, true));
  }
}

TEST(Grid, PacksTheSameOnAnyNumberOfThreads) {
  const Grid grid = Dice(3).grid(3000, 2100, 0.3, 0.7);
  const Buffer<bool> cells = grid.unpack();
  for (const int threads : thread_counts) {
    EXPECT_EQ(Grid(ArrayView::of(cells.data(), 3000, 2100), threads), grid);
  }
}

TEST(Grid, AViewKeepsATemporaryAlive) {
  const auto sample = [](std::uint64_t seed) { return Dice(seed).grid(90, 700, 0.3, 0.6); };
  const auto map_of = [&](std::uint64_t seed) {
    return Map{{.transform = Transform::of_cell_size(2)}, sample(seed), Grid(90, 700, true)};
  };
  const Blobs of_grid(sample(1));
  const Blobs of_map(map_of(2));
  const RouteOptions options{.sources = map_of(3), .targets = sample(4)};
  const std::vector<Grid> in_freed_memory(8, Grid(90, 700));
  const std::array<Grid, 4> kept{sample(1), sample(2), sample(3), sample(4)};
  const Measurements second_pass{{Feature::edge_count}};
  EXPECT_TRUE(of_grid.table(second_pass).edge_count ==
              measure(kept[0], {}, second_pass).edge_count);
  EXPECT_TRUE(of_map.table(second_pass).edge_count == measure(kept[1], {}, second_pass).edge_count);
  EXPECT_EQ(of_map.grid().transform()->cell_width(), 2);
  EXPECT_EQ(count_routes(kept[0], options),
            count_routes(kept[0], {.sources = kept[2], .targets = kept[3]}));
}

TEST(Grid, RefusesWhatHasNoMeaning) {
  EXPECT_THROW(Grid(-1, 2), InvalidArgument);
  EXPECT_THROW(Grid(2, 2).set({2, 0}), InvalidArgument);
  EXPECT_THROW(Grid::from_rows({"01", "0"}), InvalidArgument);
}

TEST(Grid, ARefusedSizeNamesTheLimitThatItPasses) {
  const auto refusal = [](std::int64_t rows, std::int64_t cols) -> std::string {
    try {
      return std::to_string(Grid(rows, cols).rows());
    } catch (const InvalidArgument& error) {
      return error.what();
    }
  };
  EXPECT_NE(refusal(Grid::max_side + 1, 1).find("each side"), std::string::npos);
  EXPECT_NE(refusal(Grid::max_side, Grid::max_side).find("2^56"), std::string::npos);
}

TEST(Grid, RowsMakeAVolumeOnlyIfTheirCellsHaveADepth) {
  struct Sized : Streamed {
    using Streamed::Streamed;
    [[nodiscard]] const Transform* transform() const override { return &world; }
    Transform world = Transform::of_cell_size(2);
  };
  const Grid cells(4, 3, true);
  Sized rows(cells);
  EXPECT_THROW(VolumeView(rows, 2), InvalidArgument);
  rows.world.cell_depth = 5;
  EXPECT_EQ(measure(VolumeView(rows, 2)).world_volume.value_or(BlobTable::Reals(1))[0], 12 * 20);
}

}  // namespace
}  // namespace bitgrid
