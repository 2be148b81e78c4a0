#include <cmath>

#include "blobs/label/equivalences.hpp"
#include "samples.hpp"

namespace bitgrid {
namespace {

// Flood fill, a cell at a time.
std::vector<std::int64_t> plain_labels(const Grid& grid, Connectivity connectivity) {
  const Moves moves = connectivity == Connectivity::four ? Moves::four : Moves::eight;
  std::vector<std::int64_t> labels(grid.rows() * grid.cols());
  std::int64_t count = 0;
  each_cell(grid, [&](Cell first) {
    if (!grid.at(first) || labels[index_in(grid, first)] != 0) return;
    labels[index_in(grid, first)] = ++count;
    for (std::vector<Cell> open{first}; !open.empty();) {
      const Cell cell = open.back();
      open.pop_back();
      for (const Cell next : around(cell)) {
        if (!is_step(grid, cell, next, moves, true) || labels[index_in(grid, next)] != 0) continue;
        labels[index_in(grid, next)] = count;
        open.push_back(next);
      }
    }
  });
  return labels;
}

void expect_table(const BlobTable& table, const Grid& grid,
                  const std::vector<std::int64_t>& labels) {
  struct Sums {
    std::int64_t area = 0, rows = 0, cols = 0, top = INT64_MAX, left = INT64_MAX, bottom = 0,
                 right = 0;
  };
  std::vector<Sums> blobs(std::ranges::max(labels) + 1);
  each_cell(grid, [&](Cell cell) {
    Sums& blob = blobs[labels[index_in(grid, cell)]];
    blob = {blob.area + 1,
            blob.rows + cell.row,
            blob.cols + cell.col,
            std::min(blob.top, cell.row),
            std::min(blob.left, cell.col),
            cell.row + 1,
            std::max(blob.right, cell.col + 1)};
  });
  ASSERT_EQ(table.size() + 1, blobs.size());
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Sums& blob = blobs[i + 1];
    const auto area = static_cast<double>(blob.area);
    ASSERT_TRUE(table.area[i] == blob.area && table.row_start[i] == blob.top &&
                table.col_start[i] == blob.left && table.row_stop[i] == blob.bottom &&
                table.col_stop[i] == blob.right &&
                table.centroid_row[i] == static_cast<double>(blob.rows) / area &&
                table.centroid_col[i] == static_cast<double>(blob.cols) / area)
        << "blob " << i + 1;
  }
}

void expect_like_flood_fill(const Grid& grid, Connectivity connectivity,
                            std::span<const int> threads, std::int64_t band_height = 0) {
  const std::vector<std::int64_t> expected = plain_labels(grid, connectivity);
  const std::int64_t count = textbook::count_blobs(grid, {connectivity});
  ASSERT_EQ(count, std::ranges::max(expected));
  for (const int number : threads) {
    const BlobOptions options{.connectivity = connectivity, .threads = number};
    const GridView view = in_bands(grid, band_height);
    ASSERT_EQ(count_blobs(view, options), count);
    ASSERT_TRUE(std::ranges::equal(label(view, options).labels, expected));
    std::vector<std::int64_t> visited(expected.size());
    Blobs(view, options).for_each_row([&](std::int64_t row, auto runs, auto) {
      for (const LabelledRun& run : runs)
        std::fill_n(&visited[index_in(grid, {row, run.start})], run.stop - run.start, run.label);
    });
    ASSERT_TRUE(visited == expected);
    Streamed rows(grid);
    expect_table(measure(in_bands(rows, band_height), options), grid, expected);
  }
}

TEST(Blobs, EqualFloodFillOnSmallGrids) {
  Dice dice(10);
  for (int i = 0; i < 2000 && !HasFailure(); ++i) {
    const Grid grid = dice.awkward_grid();
    const Connectivity connectivity = i % 2 == 0 ? Connectivity::four : Connectivity::eight;
    expect_like_flood_fill(grid, connectivity, {&thread_counts[i % 3], 1}, dice.below(6));
    const Cell cell = dice.cell_in(grid);
    ASSERT_EQ(blob_area(grid, cell, {connectivity}),
              textbook::blob_area(grid, cell, {connectivity}));
  }
}

TEST(Blobs, EqualFloodFillAcrossBands) {
  Dice dice(11);
  for (const Cell size : {Cell{900, 1000}, {13000, 65}, {100, 9000}}) {
    expect_like_flood_fill(dice.grid(size.row, size.col, 0.38, 0.44), Connectivity::eight,
                           thread_counts);
    expect_like_flood_fill(dice.grid(size.row, size.col, 0.55, 0.62), Connectivity::four,
                           thread_counts);
  }
}

// Rows of many lengths follow each other, so that what one leaves in the working space could
// mislead the next; and some rows repeat, or repeat with a shift.
TEST(Blobs, EqualFloodFillWhereRowsDiffer) {
  Dice dice(14);
  for (int i = 0; i < 40 && !HasFailure(); ++i) {
    Grid grid(200 + dice.below(2), 100 + dice.below(900));
    for (std::int64_t r = 0; r < grid.rows(); ++r) {
      const std::int64_t percent = dice.below(101);
      const std::int64_t shift = r > 0 && dice.below(4) < i % 4 ? dice.below(4) / 3 : -1;
      for (std::int64_t c = 0; c < grid.cols(); ++c)
        grid.set({r, c}, shift < 0 ? dice.below(100) < percent : grid.at({r - 1, c + shift}));
    }
    expect_like_flood_fill(grid, i % 8 < 4 ? Connectivity::four : Connectivity::eight,
                           {&thread_counts[i % 3], 1}, 31 + dice.below(70));
  }
}

// Two blobs, one on each side. In the third row their teeth start in turn, so that no two
// provisional labels in a row are equivalent.
Grid two_combs(std::int64_t rows, std::int64_t cols) {
  const Grid tile = Grid::from_rows(
      {"#####...", "#...#...", "#.#.#.#.", "#.#.####", "..#.....", "########", "........"});
  Grid grid(rows, cols);
  each_cell(grid, [&](Cell cell) {
    const Cell in_tile{cell.row % tile.rows(), cell.col % tile.cols()};
    const bool clear = in_tile.row == 5 ? cell.col == 1 : cell.col >= cols - 8;
    grid.set(cell, cell.col == 0 || cell.col == cols - 1 || (tile.at(in_tile) && !clear));
  });
  return grid;
}

TEST(Equivalences, AreFoundAgainWhenTheyWereTooManyToKeep) {
  const Grid grid = two_combs(2800, 4000);
  Streamed rows(grid);
  const Blobs blobs(in_bands(rows, 1));
  EXPECT_EQ(blobs.count(), 2);
  EXPECT_EQ(rows.passes, 1);
  EXPECT_EQ(blobs.area_at({0, 0}), textbook::blob_area(grid, {0, 0}));
  EXPECT_EQ(rows.passes, 3);
  expect_like_flood_fill(grid, Connectivity::eight, std::array{2}, 1);
}

TEST(Equivalences, KeepTheirMeaningWhenCompacted) {
  Dice dice(13);
  for (int round = 0; round < 200; ++round) {
    Equivalences equivalences;
    std::vector<ProvisionalLabel> root;
    for (int step = 0; step < 30; ++step) {
      for (auto more = 1 + dice.below(4); more > 0; --more) root.push_back(std::ssize(root));
      equivalences.extend_to(std::ssize(root));
      for (auto merges = dice.below(8); merges > 0; --merges) {
        const auto [lower, higher] =
            std::minmax({root[dice.below(std::ssize(root))], root[dice.below(std::ssize(root))]});
        if (lower != higher) equivalences.merge(higher, lower);
        std::ranges::replace(root, higher, lower);
      }
      if (dice.below(5) == 0) equivalences.compact();
    }
    for (const ProvisionalLabel label : root) equivalences.set_final(label, label + 1);
    equivalences.spread_finals();
    for (ProvisionalLabel label = 0; label < std::ssize(root); ++label)
      ASSERT_EQ(equivalences.final_of(label), root[label] + 1);
  }
}

TEST(Blobs, ASourceThatChangesBetweenPassesGivesAnErrorOrLabelsInRange) {
  Dice dice(14);
  int errors = 0;
  for (int i = 0; i < 500; ++i) {
    Grid grid = dice.grid(12, 12, 0.2, 0.6);
    Streamed rows(grid);
    const Blobs blobs(in_bands(rows, 3), {.threads = 1});
    for (int flips = 0; flips < 3; ++flips) grid.set(dice.cell_in(grid), dice.below(2) == 0);
    try {
      blobs.for_each_row([&](std::int64_t, auto runs, auto) {
        for (const LabelledRun& run : runs)
          ASSERT_TRUE(run.label >= 1 && run.label <= blobs.count());
      });
    } catch (const Error&) {
      ++errors;
    }
  }
  EXPECT_GT(errors, 100);
}

TEST(Blobs, FiltersAndFeaturesAreTheSameOnAnyThreadsAndFromAStream) {
  const Grid grid = generate(Pattern::noise, 1100, 900, {7, 0.4});
  std::vector<float> values(grid.rows() * grid.cols());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = std::sin(static_cast<float>(i));
  const Measurements wanted{features_named("all"), ArrayView::of(values.data(), 1100, 900)};
  const auto columns = [&](const GridView& view, int threads) {
    std::vector<double> all;
    measure(view, {.fill_holes = true, .clear_border = true, .min_area = 3, .threads = threads},
            wanted)
        .for_each_column([&](const char*, const auto& column) {
          all.insert(all.end(), column.begin(), column.end());
        });
    return all;
  };
  const std::vector<double> expected = columns(grid, 1);
  EXPECT_GT(expected.size(), 1000U);
  Streamed rows(grid);
  EXPECT_TRUE(columns(grid, 2) == expected);
  EXPECT_TRUE(columns(rows, 7) == expected);
}

TEST(Blobs, FiltersAndFeaturesDoNotDependOnWhereTheSeamsAre) {
  Dice dice(12);
  for (int i = 0; i < 400 && !HasFailure(); ++i) {
    const Grid grid = dice.awkward_grid(0.3, 0.8);
    Grid valid = dice.grid(grid.rows(), grid.cols(), 0.9, 1);
    each_cell(grid, [&](Cell cell) { valid.set(cell, valid.at(cell) || grid.at(cell)); });
    std::vector<std::int16_t> values(grid.rows() * grid.cols());
    for (std::int16_t& value : values) value = static_cast<std::int16_t>(dice.below(2000) - 1000);
    BlobOptions options{.connectivity = i % 2 == 0 ? Connectivity::four : Connectivity::eight,
                        .fill_holes = dice.below(2) == 0,
                        .clear_border = dice.below(4) == 0,
                        .threads = thread_counts[i % 3]};
    if (dice.below(2) == 0) options.min_area = dice.below(6);
    if (dice.below(4) == 0) options.largest = dice.below(6);
    const Measurements wanted{features_named("all"),
                              ArrayView::of(values.data(), grid.rows(), grid.cols())};
    const auto all_of = [&](const GridView& view) {
      std::vector<double> all;
      const auto add = [&](const char*, const auto& column) {
        all.insert(all.end(), column.begin(), column.end());
      };
      measure(view, options, wanted).for_each_column(add);
      add("", label(view, options).labels);
      add("", filter_blobs(view, options).unpack());
      return all;
    };
    const GridView whole(grid, &valid, nullptr);
    ASSERT_TRUE(all_of(in_bands(whole, 1 + dice.below(5))) == all_of(whole)) << "grid " << i;
  }
}

TEST(Blobs, EachOfTheEightNeighboursJoins) {
  for (const Cell neighbour : around({1, 1})) {
    Grid grid(3, 3);
    grid.set({1, 1});
    grid.set(neighbour);
    EXPECT_EQ(blob_area(grid, {1, 1}), 2);
    EXPECT_EQ(textbook::blob_area(grid, {1, 1}), 2);
    EXPECT_EQ(textbook::blob_area(grid, {2 - neighbour.row, 2 - neighbour.col}), 0);
  }
}

TEST(Blobs, AHoleIsJoinedByTheOtherConnectivity) {
  const Grid ring = Grid::from_rows({"010", "101", "010"});
  EXPECT_EQ(blob_area(ring, {0, 1}, {.fill_holes = true}), 5);
  EXPECT_EQ(filter_blobs(ring, {.connectivity = Connectivity::four, .fill_holes = true}), ring);
}

TEST(Blobs, LabelsThatDoNotFitThrowBeforeWriting) {
  Grid grid(1, 600);
  for (int c = 0; c < 600; c += 2) grid.set({0, c});
  std::vector<std::uint8_t> out(600, 9);
  EXPECT_THROW(label(grid, std::span(out)), Overflow);
  EXPECT_EQ(std::ranges::count(out, 9), 600);
}

TEST(Blobs, ProgressRisesAndCanCancel) {
  const Grid grid = generate(Pattern::noise, 2000, 2000);
  std::vector<double> heard;
  const Progress listen = [&](double done) { return heard.push_back(done), true; };
  EXPECT_GT(
      measure(grid, {.fill_holes = true, .threads = 1, .progress = listen}, {{Feature::feret}})
          .size(),
      0U);
  EXPECT_TRUE(std::ranges::is_sorted(heard));
  EXPECT_EQ(heard.back(), 1);
  const Progress refuse = [](double) { return false; };
  EXPECT_THROW(static_cast<void>(count_blobs(grid, {.threads = 1, .progress = refuse})), Cancelled);
}

TEST(HugeGrids, OneBlobOfMoreThanTwoToTheThirtyTwoCellsIsExact) {
  struct Full : RowSource {
    [[nodiscard]] std::int64_t rows() const override { return 70'001; }
    [[nodiscard]] std::int64_t cols() const override { return 70'003; }
    void read_row(std::int64_t /*row*/, std::span<Word> selected,
                  std::span<Word> /*valid*/) override {
      std::ranges::fill(selected, ~Word{0});
    }
  } full;
  const BlobTable table = measure(full, {}, {{Feature::major_axis, Feature::edge_count}});
  ASSERT_EQ(table.size(), 1U);
  EXPECT_EQ(table.area[0], std::int64_t{70'001} * 70'003);
  EXPECT_EQ(table.centroid_col[0], 35'001);
  EXPECT_TRUE(table.edge_count && (*table.edge_count)[0] == 280'008);
  EXPECT_NEAR(table.major_axis ? (*table.major_axis)[0] : 0,
              4 * std::sqrt((70'003.0 * 70'003 - 1) / 12), 1e-6);
}

}  // namespace
}  // namespace bitgrid
