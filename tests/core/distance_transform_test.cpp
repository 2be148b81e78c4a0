#include "scene.hpp"

namespace bitgrid {
namespace {

void expect_plain_distances(const Scene& scene, int threads) {
  const Buffer<float> found = distance_transform(scene.placed(2), {threads});
  EXPECT_TRUE(std::ranges::equal(found, scene.plain_distances())) << scene.extent.in_words();
}

TEST(Distances, AreThoseToTheNearestUnselectedCell) {
  Dice dice(170);
  for (int i = 0; i < 150 && !HasFailure(); ++i) {
    const Block block(dice, Block::awkward_size(dice, i % 2 == 0), 1, i % 3 == 0 ? 0 : 95);
    expect_plain_distances({block, dice}, thread_counts[i % 3]);
  }
}

TEST(Distances, AreExactBeyondTheWindowAndAcrossStripes) {
  Dice dice(171);
  const std::array<detail::Extent, 4> sizes{
      {{1, 270, 333}, {5, 190, 150, true}, {1, 2, 70'000}, {140, 150, 5, true}}};
  for (int i = 0; i < 12; ++i) {
    Scene scene = Scene::filled(dice, sizes[i % 4], 1);
    for (auto holes = 1 + dice.below(6); holes > 0; --holes)
      scene.values[scene.index(scene.any_cell(dice))] = 0;
    expect_plain_distances(scene, thread_counts[i % 3]);
  }
}

}  // namespace

}  // namespace bitgrid
