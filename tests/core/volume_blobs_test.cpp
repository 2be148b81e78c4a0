#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <set>

#include "bitgrid/bitgrid.hpp"
#include "volumes.hpp"

namespace bitgrid {
namespace {

template <class T>
std::vector<std::int64_t> as_list(const Buffer<T>& buffer) {
  return {buffer.begin(), buffer.end()};
}

struct BlobCase {
  BlobCase(Dice& dice, int turn, bool wraps)
      : block(dice, Block::awkward_size(dice, !wraps || turn % 4 != 3), 1 + dice.below(3)),
        view(block.stacked(1 + dice.below(4))) {
    options.connectivity = block.extent.is_volume ? volume_connectivities[dice.below(3)]
                           : dice.below(2) == 0   ? Connectivity::four
                                                  : Connectivity::eight;
    options.by = dice.below(2) == 0 ? By::selection : By::value;
    options.threads = thread_counts[turn % 3];
    if (wraps)
      options.wrap = {dice.below(2) == 0, dice.below(2) == 0,
                      block.extent.is_volume && dice.below(2) == 0};
  }

  [[nodiscard]] Flooded flooded() const {
    return {block, options.connectivity, options.by, options.wrap};
  }

  [[nodiscard]] bool on_border(const Flooded::Blob& blob) const {
    const auto at_end = [](std::int64_t at, std::int64_t side) {
      return at == 0 || at == side - 1;
    };
    return std::ranges::any_of(blob.cells, [&](Voxel cell) {
      return (block.extent.is_volume && !options.wrap.planes &&
              at_end(cell.plane, block.extent.planes)) ||
             (!options.wrap.rows && at_end(cell.row, block.extent.rows)) ||
             (!options.wrap.cols && at_end(cell.col, block.extent.cols));
    });
  }

  Block block;
  GridView view;
  BlobOptions options;
};

void expect_table(const BlobCase& test, const BlobTable& table, const Flooded& plain) {
  ASSERT_EQ(table.size(), plain.blobs.size());
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Flooded::Blob& blob = plain.blobs[i];
    const auto cells = std::ssize(blob.cells);
    ASSERT_EQ((table.of_volume ? table.volume : table.area)[i], cells);
    ASSERT_EQ(table.touches_border[i], test.on_border(blob));
    const auto expect_axis = [&](std::int64_t Voxel::*axis, std::int64_t side, std::int64_t start,
                                 std::int64_t stop, double centroid) {
      ASSERT_EQ(start, std::ranges::min(blob.cells, {}, axis).*axis);
      ASSERT_EQ(stop, std::ranges::max(blob.cells, {}, axis).*axis + 1);
      ASSERT_EQ(std::isnan(centroid), blob.winding.*axis != 0);
      if (std::isnan(centroid)) return;
      const std::int64_t sum = (blob.sum.*axis % (side * cells) + side * cells) % (side * cells);
      ASSERT_EQ(centroid, static_cast<double>(sum) / static_cast<double>(cells));
    };
    const detail::Extent& size = test.block.extent;
    expect_axis(&Voxel::row, size.rows, table.row_start[i], table.row_stop[i],
                table.centroid_row[i]);
    expect_axis(&Voxel::col, size.cols, table.col_start[i], table.col_stop[i],
                table.centroid_col[i]);
    if (!table.of_volume) continue;
    expect_axis(&Voxel::plane, size.planes, table.plane_start[i], table.plane_stop[i],
                table.centroid_plane[i]);
  }
}

TEST(Volumes, LabelsAndTablesEqualAFloodFillWithAndWithoutWrap) {
  Dice dice(1);
  for (int turn = 0; turn < 3000; ++turn) {
    SCOPED_TRACE(turn);
    const BlobCase test(dice, turn / 2, turn % 2 == 1);
    const Flooded plain = test.flooded();
    ASSERT_EQ(as_list(label(test.view, test.options).labels), plain.labels);
    ASSERT_EQ(count_blobs(test.view, test.options), std::ssize(plain.blobs));
    expect_table(test, measure(test.view, test.options), plain);
    ASSERT_FALSE(HasFailure());
  }
}

TEST(Volumes, FiltersAndIntensitiesFollowBlobsAcrossSeamsAndEdges) {
  Dice dice(2);
  for (int turn = 0; turn < 600; ++turn) {
    SCOPED_TRACE(turn);
    BlobCase test(dice, turn, turn % 3 != 0);
    const Block image(dice, test.block.extent, 5);
    test.options.min_area = dice.below(4);
    test.options.clear_border = dice.below(3) == 0;
    const Voxel held = test.block.any_cell(dice);
    if (dice.below(4) == 0) test.options.touching = {test.block.extent.stacked(held)};
    std::vector<std::int64_t> labels(image.values.size());
    std::vector<double> sums;
    std::vector<std::int64_t> parents;
    for (const Flooded::Blob& blob : test.flooded().blobs) {
      if (std::ssize(blob.cells) < test.options.min_area ||
          (test.options.clear_border && test.on_border(blob)) ||
          (!test.options.touching.empty() && std::ranges::count(blob.cells, held) == 0))
        continue;
      sums.push_back(0);
      std::array<int, 6> under{};
      for (const Voxel cell : blob.cells) {
        labels[image.index(cell)] = std::ssize(sums);
        sums.back() += image.at(cell);
        under[image.at(cell)] += image.at(cell) != 0 ? 1 : 0;
      }
      parents.push_back(std::ranges::max_element(under) - under.begin());
    }
    ASSERT_EQ(as_list(label<std::int16_t>(test.view, test.options).labels), labels);
    const BlobTable table =
        measure(test.view, test.options,
                {.intensities = {{"intensity", image.stacked(1)}}, .within = image.stacked(1)});
    ASSERT_TRUE(std::ranges::equal(*table.intensity_sum, sums));
    ASSERT_EQ(as_list(*table.parent), parents);
  }
}

TEST(Volumes, AHoleReachesNoBorderAndDoesNotWindRound) {
  Dice dice(3);
  int holes = 0;
  for (int turn = 0; turn < 800; ++turn) {
    SCOPED_TRACE(turn);
    BlobCase test(dice, turn, turn % 3 != 0);
    const int own = static_cast<int>(test.options.connectivity);
    const int others = std::map<int, int>{{4, 8}, {8, 4}, {6, 26}, {18, 6}, {26, 6}}[own];
    const Block& block = test.block;
    const Wrap wrap = test.options.wrap;
    const Flooded spaces(block, others, wrap,
                         [&](Voxel cell) { return block.at(cell) == 0 ? 1 : 0; });
    Block filled = block;
    for (const Flooded::Blob& space : spaces.blobs) {
      if (test.on_border(space) || space.winding != Voxel()) continue;
      std::set<std::int16_t> shore;
      for (const Voxel cell : space.cells) {
        for (const Voxel step : steps_of(others)) {
          const auto [planes, rows, cols, is_volume] = block.extent;
          const Voxel next = cell + step + Voxel{planes, rows, cols};
          shore.insert(block.at({next.plane % planes, next.row % rows, next.col % cols}));
        }
      }
      shore.erase(0);
      if (test.options.by == By::value && shore.size() != 1) continue;
      ++holes;
      for (const Voxel cell : space.cells) filled.values[block.index(cell)] = *shore.begin();
    }
    test.options.fill_holes = true;
    ASSERT_EQ(as_list(label(test.view, test.options).labels),
              Flooded(filled, test.options.connectivity, test.options.by, wrap).labels);
  }
  EXPECT_GT(holes, 1000);
}

TEST(Volumes, ArraysOfAnyOrderGiveTheSameLabels) {
  Dice dice(4);
  for (int turn = 0; turn < 400; ++turn) {
    SCOPED_TRACE(turn);
    const Block block(dice, {1 + dice.below(70), 1 + dice.below(5), dice.awkward_size().col, true},
                      2);
    const std::array sides{block.extent.planes, block.extent.rows, block.extent.cols};
    std::array order{0, 1, 2};
    for (std::int64_t i = dice.below(6); i > 0; --i) std::ranges::next_permutation(order);
    std::array<std::int64_t, 3> strides{};
    std::int64_t size = 1;
    std::int64_t first = 0;
    for (const int axis : order) {
      const bool backward = dice.below(4) == 0;
      strides[axis] = backward ? -size : size;
      first += backward ? size * (sides[axis] - 1) : 0;
      size *= sides[axis] + (dice.below(4) == 0 ? 1 : 0);
    }
    std::vector<std::uint32_t> stored(size, 9);
    block.each([&](Voxel cell) {
      stored[first + cell.plane * strides[0] + cell.row * strides[1] + cell.col * strides[2]] =
          block.at(cell);
    });
    VolumeView view =
        VolumeArray{&stored[first], ValueType::uint32, sides[0],       sides[1],
                    sides[2],       4 * strides[0],    4 * strides[1], 4 * strides[2]};
    view.internal.internal.band_height = sides[1] * (1 + dice.below(20));
    const VolumeBlobOptions options{.connectivity = volume_connectivities[turn % 3],
                                    .by = turn % 2 == 0 ? By::selection : By::value,
                                    .threads = thread_counts[dice.below(3)]};
    const Flooded plain(block, options.connectivity, options.by);
    ASSERT_EQ(as_list(label(view, options).labels), plain.labels);
    std::vector<std::int32_t> fortran(block.values.size(), -1);
    const VolumeArray out{fortran.data(), ValueType::int32,       sides[0], sides[1], sides[2], 4,
                          4 * sides[0],   4 * sides[0] * sides[1]};
    detail::paint_labels(view.internal, VolumeAccess::stacked(out), false,
                         detail::stacked(options, block.extent));
    block.each([&](Voxel cell) {
      ASSERT_EQ(fortran[(cell.col * sides[1] + cell.row) * sides[0] + cell.plane],
                plain.labels[block.index(cell)]);
    });
  }
}

// Corners, edges, faces and cubes, counted in a lattice of half steps. With faces only, cells are
// the corners, and a larger part needs all of its cells.
std::int64_t euler_by_counting(const std::vector<Voxel>& cells, bool faces_only) {
  std::map<Voxel, int> parts;
  for (const Voxel cell : cells) {
    ++parts[cell + cell];
    for (const Voxel step : steps_of(26)) ++parts[cell + cell + step];
  }
  std::int64_t euler = 0;
  for (const auto& [at, count] : parts) {
    const auto odd = (at.plane & 1) + (at.row & 1) + (at.col & 1);
    if (faces_only && count != 1 << odd) continue;
    euler += (odd % 2 == 0) == faces_only ? 1 : -1;
  }
  return euler;
}

TEST(Volumes, FacesAndEulersNumberEqualPlainCounts) {
  Dice dice(5);
  for (int turn = 0; turn < 200; ++turn) {
    SCOPED_TRACE(turn);
    const Block block(dice, {1 + dice.below(7), 1 + dice.below(7), 1 + dice.below(9), true}, 2);
    const VolumeBlobOptions options{
        .connectivity = turn % 2 == 0 ? Connectivity::six : Connectivity::twenty_six,
        .by = static_cast<By>(dice.below(3)),
        .threads = thread_counts[turn % 3]};
    const VolumeView view = block.view(1 + dice.below(3));
    const BlobTable table = measure(view, options, {{Feature::face_count, Feature::euler}});
    const Buffer<std::int32_t> labels = label(view, options).labels;
    for (std::size_t i = 0; i < table.size(); ++i) {
      const auto holds = [&](Voxel cell) {
        return block.extent.contains(cell) && labels[block.index(cell)] == table.label[i];
      };
      std::vector<Voxel> cells;
      std::int64_t faces = 0;
      block.each([&](Voxel cell) {
        if (!holds(cell)) return;
        cells.push_back(cell);
        faces +=
            std::ranges::count_if(steps_of(6), [&](Voxel step) { return !holds(cell + step); });
      });
      ASSERT_EQ((*table.face_count)[i], faces);
      ASSERT_EQ((*table.euler)[i], euler_by_counting(cells, turn % 2 == 0));
    }
  }
}

TEST(Volumes, ABallHasItsSurfaceInCubesAndInOblongCells) {
  for (const double depth : {1.0, 2.5}) {
    Volume ball(45, 45, 45);
    for (Voxel cell; cell.plane < 45; ++cell.plane) {
      for (cell.row = 0; cell.row < 45; ++cell.row) {
        for (cell.col = 0; cell.col < 45; ++cell.col) {
          ball.set(cell, std::hypot(static_cast<double>(cell.plane - 22) * depth, cell.row - 22,
                                    cell.col - 22) <= 20);
        }
      }
    }
    VolumeView view = ball;
    const Transform sizes{.cell_depth = depth};
    view.internal.internal.place = &sizes;
    const BlobTable table = measure(view, {}, {features_named("all", Connectivity::twenty_six)});
    EXPECT_NEAR((*table.world_surface)[0] / (4 * std::numbers::pi * 400), 1, 0.01);
    EXPECT_NEAR((*table.world_volume)[0] / (4 * std::numbers::pi * 8000 / 3), 1, 0.01);
    EXPECT_NEAR((*table.world_sphericity)[0], 1, 0.01);
    EXPECT_NEAR((*table.world_minor_axis)[0], 40, 0.5);
    EXPECT_NEAR((*table.minor_axis)[0], 40 / depth, 0.5);
    EXPECT_EQ(table.surface == table.world_surface, depth == 1);
  }
}

TEST(Volumes, ALabelThatLiesAcrossAnEdgeHasItsCentroidThere) {
  const std::array<std::uint8_t, 20> values{7, 7, 0, 0, 0, 0, 0, 7, 0, 7,  //
                                            3, 3, 3, 3, 3, 3, 3, 3, 3, 3};
  const BlobTable table =
      measure(ArrayView::of(values.data(), 2, 10), {.by = By::label, .wrap = {.cols = true}});
  EXPECT_TRUE(std::isnan(table.centroid_col[0]));
  EXPECT_EQ(table.centroid_col[1], (7 + 9 + 10 + 11) / 4.0);
}

TEST(Volumes, WhatIsForTheOtherKindOfGridIsRefused) {
  const Volume volume(2, 3, 4, true);
  EXPECT_THROW(std::ignore = count_blobs(volume, {.connectivity = Connectivity::eight}),
               InvalidArgument);
  EXPECT_THROW(std::ignore = count_blobs(Grid(3, 4), {.connectivity = Connectivity::six}),
               InvalidArgument);
  EXPECT_THROW(std::ignore = count_blobs(Grid(3, 4), {.touching = {Side::front}}), InvalidArgument);
  EXPECT_THROW(std::ignore = count_blobs(Grid(3, 4), {.wrap = {.planes = true}}), InvalidArgument);
  EXPECT_THROW(std::ignore = count_blobs(volume, {.touching = {Voxel{0, 3, 0}}}), InvalidArgument);
  EXPECT_THROW(std::ignore = measure(volume, {}, {{Feature::perimeter}}), InvalidArgument);
  EXPECT_THROW(std::ignore = measure(Grid(3, 4), {}, {{Feature::surface}}), InvalidArgument);
  EXPECT_THROW(std::ignore = measure(volume, {.wrap = {true}}, {{Feature::surface}}),
               InvalidArgument);
  EXPECT_THROW(std::ignore = measure(volume, {Connectivity::eighteen}, {{Feature::euler}}),
               InvalidArgument);
  EXPECT_THROW(std::ignore = measure(volume, {}, {.within = Volume(3, 2, 4)}), InvalidArgument);
  EXPECT_THROW(Outlines(Grid(3, 4), {.wrap = {true}}), InvalidArgument);
  EXPECT_THROW(Volume(1, 1 << 16, 1 << 16), InvalidArgument);
}

TEST(Volumes, OneWithNoCellsHasNoBlobs) {
  for (const Volume& volume : {Volume(0, 3, 4), Volume(2, 0, 4), Volume(2, 3, 0)}) {
    for (const By by : {By::selection, By::value, By::label}) {
      EXPECT_EQ(label(volume, {.by = by, .wrap = {true, true, true}, .fill_holes = true}).count, 0);
      EXPECT_EQ(measure(volume, {.by = by}, {{Feature::surface}}).size(), 0U);
    }
  }
}

}  // namespace
}  // namespace bitgrid
