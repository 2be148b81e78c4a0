#include <cmath>
#include <deque>
#include <numeric>

#include "scene.hpp"

namespace bitgrid {
namespace {

// Takes every pair of neighbours for a saddle, the highest first.
class PlainWatershed {
 public:
  PlainWatershed(const Scene& scene, int neighbours)
      : scene_(scene), steps_(steps_of(neighbours)), heights_(scene.plain_distances()) {
    scene.each([&](Voxel cell) {
      if (scene.at(cell) != 0) cells_.push_back(cell);
    });
    for (const Voxel cell : cells_) climb(cell);
    drain_plateaus();
  }

  std::vector<std::int32_t> labels(double depth, double share) {
    std::vector<std::tuple<float, bool, Voxel, Voxel>> saddles;
    for (const Voxel cell : cells_) {
      for (const Voxel step : steps_) {
        if (height(cell + step) >= height(cell))
          saddles.emplace_back(-height(cell), height(cell + step) == height(cell), cell,
                               cell + step);
      }
    }
    std::ranges::sort(saddles);
    for (const auto& [below, is_level, cell, other] : saddles) {
      Voxel low = peak_of(cell);
      Voxel high = peak_of(other);
      if (height(low) > height(high)) std::swap(low, high);
      const double peak = height(low);
      if (low != high && (peak == -below || peak + below < depth + share * peak)) up_[low] = high;
    }
    std::map<Voxel, std::int32_t> numbers;
    std::vector<std::int32_t> all(heights_.size());
    for (const Voxel cell : cells_)
      all[scene_.index(cell)] = numbers.emplace(peak_of(cell), numbers.size() + 1).first->second;
    return all;
  }

 private:
  [[nodiscard]] float height(Voxel cell) const {
    return scene_.extent.contains(cell) ? heights_[scene_.index(cell)] : 0;
  }

  Voxel peak_of(Voxel cell) {
    while (up_.contains(cell)) {
      if (up_.contains(up_[cell])) up_[cell] = up_[up_[cell]];
      cell = up_[cell];
    }
    return cell;
  }

  void climb(Voxel cell) {
    float steepest = 0;
    for (const Voxel step : steps_) {
      const float slope =
          (height(cell + step) - height(cell)) * static_cast<float>(1 / scene_.length(step));
      if (slope > steepest) up_[cell] = cell + step;
      if (slope > steepest) steepest = slope;
    }
  }

  void drain_plateaus() {
    std::deque<std::pair<Voxel, Voxel>> ways;  // From a cell, to its neighbour.
    for (const Voxel cell : cells_) {
      for (const Voxel step : steps_) {
        if (height(cell + step) == height(cell) && up_.contains(cell + step))
          ways.emplace_back(cell, cell + step);
      }
    }
    for (; !ways.empty(); ways.pop_front()) {
      const auto [cell, to] = ways.front();
      if (!up_.emplace(cell, to).second) continue;
      for (const Voxel step : steps_) {
        if (height(cell + step) == height(cell)) ways.emplace_back(cell + step, cell);
      }
    }
  }

  const Scene& scene_;
  std::vector<Voxel> steps_;
  std::vector<float> heights_;
  std::vector<Voxel> cells_;
  std::map<Voxel, Voxel> up_;
};

// Returns how many parts the split has added.
std::int64_t expect_plain_parts(const Scene& scene, Dice& dice, int threads) {
  constexpr std::array flat{Connectivity::four, Connectivity::eight};
  BlobOptions options{.connectivity = scene.extent.is_volume ? volume_connectivities[dice.below(3)]
                                                             : flat[dice.below(2)],
                      .threads = threads};
  const GridView view = scene.placed(1 + dice.below(9));
  const std::int64_t whole = count_blobs(view, options);
  options.split = true;
  if (dice.below(2) == 0) options.split_depth = 0.4 * static_cast<double>(dice.below(4));
  const int neighbours = static_cast<int>(options.connectivity);
  const std::vector<std::int32_t> expected =
      PlainWatershed(scene, neighbours)
          .labels(options.split_depth.value_or(neighbours <= 6 ? 0.7 : 0.3),
                  options.split_depth ? 0 : 0.05);
  const auto [labels, count] = label(view, options);
  EXPECT_TRUE(std::ranges::equal(labels, expected))
      << scene.extent.in_words() << ", " << neighbours;

  std::vector<std::int64_t> areas(count + 1);
  for (const std::int32_t own : labels) ++areas[own];
  const BlobTable table = measure(view, options);
  EXPECT_TRUE(
      std::ranges::equal(table.of_volume ? table.volume : table.area, std::span(areas).subspan(1)));
  return count - whole;
}

TEST(Split, IsThePlainWatershedOfNoise) {
  Dice dice(172);
  std::int64_t added = 0;
  for (int i = 0; i < 120 && !HasFailure(); ++i) {
    const Block block(dice, Block::awkward_size(dice, i % 2 == 0), 1, 40);
    added += expect_plain_parts({block, dice}, dice, thread_counts[i % 3]);
  }
  EXPECT_GT(added, 300);
}

TEST(Split, IsThePlainWatershedOfBalls) {
  Dice dice(173);
  std::int64_t added = 0;
  for (int i = 0; i < 24 && !HasFailure(); ++i) {
    const bool is_volume = i % 4 == 0;
    Scene scene = Scene::filled(
        dice, is_volume ? detail::Extent{14, 15, 40, true} : detail::Extent{1, 40, 90}, 0);
    for (int balls = 0; balls < 12; ++balls)
      scene.add_ball(scene.any_cell(dice), 2 + dice.below(is_volume ? 5 : 10));
    added += expect_plain_parts(scene, dice, thread_counts[i % 3]);
  }
  EXPECT_GT(added, 50);
}

TEST(Split, ABlobWithALargeBoxSharesTheThreads) {
  Dice dice(174);
  Scene scene = Scene::filled(dice, {1, 1100, 1000}, 0);
  scene.sides = {1, 1, 1};
  scene.world.reset();
  for (std::int64_t i = 0; i < 1100; ++i) scene.add_ball({0, i, i * 10 / 11}, i % 37 == 0 ? 4 : 1);
  EXPECT_GT(expect_plain_parts(scene, dice, 7), 20);
}

TEST(Split, CutsABarOfEvenWidthInItsMiddle) {
  const Grid grid =
      Grid::from_rows({".....................", ".#####.........#####.", ".###################.",
                       ".###################.", ".###################.", ".#####.........#####.",
                       "....................."});
  const BlobTable table = measure(grid, {.split = true});
  ASSERT_EQ(table.size(), 2);
  EXPECT_LE(std::abs(table.area[0] - table.area[1]), 3);
  Streamed streamed(grid);
  EXPECT_EQ(count_blobs(in_bands(streamed, 2), {.split_depth = 1}), 2);
  EXPECT_EQ(count_blobs(grid, {.split_depth = 1.01}), 1);
}

}  // namespace
}  // namespace bitgrid
