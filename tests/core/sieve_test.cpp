#include "classes.hpp"

namespace bitgrid {
namespace {

// Cell by cell, as GDAL describes its sieve.
std::vector<std::int64_t> plainly_sieved(const Classes& classes, std::int64_t least,
                                         Connectivity connectivity) {
  const std::vector<std::int64_t> labels = classes.labels(connectivity, true);
  std::vector<std::int64_t> area(std::ranges::max(labels) + 1);
  std::vector<std::int64_t> value(area.size());
  std::vector<std::int64_t> largest(area.size());
  for (std::size_t cell = 0; cell < labels.size(); ++cell) {
    ++area[labels[cell]];
    value[labels[cell]] = classes.values[cell];
  }
  each_cell(classes.shape, [&](Cell cell) {
    const auto [r, c] = cell;
    for (const Cell next : {Cell{r - 1, c}, {r - 1, c - 1}, {r - 1, c + 1}, {r, c - 1}}) {
      if (std::ranges::count(classes.neighbours(cell, connectivity), next) == 0) continue;
      const std::int64_t a = labels[index_in(classes.shape, cell)];
      const std::int64_t b = labels[index_in(classes.shape, next)];
      if (a != b && area[b] > area[largest[a]]) largest[a] = b;
      if (a != b && area[a] > area[largest[b]]) largest[b] = a;
    }
  });
  std::vector<std::int64_t> sieved;
  for (const std::int64_t own : labels) {
    std::int64_t at = own;
    for (std::size_t steps = 0; area[at] < least && steps < area.size(); ++steps) at = largest[at];
    sieved.push_back(value[area[at] < least ? own : at]);
  }
  return sieved;
}

TEST(Sieve, EqualsAPlainOneWhereverTheSeamsAre) {
  Dice dice(60);
  for (int i = 0; i < 1000 && !HasFailure(); ++i) {
    const Classes classes(dice, {1 + dice.below(14), 1 + dice.below(i % 10 == 0 ? 140 : 14)});
    const std::int64_t least = 1 + dice.below(12);
    std::vector<std::int64_t> out(classes.values.size());
    const SieveResult result = sieve(in_bands(classes.view(), dice.below(5)), std::span(out),
                                     {.min_area = least,
                                      .connectivity = connectivity_in_turn(i),
                                      .threads = thread_counts[i % 3]});
    ASSERT_TRUE(out == plainly_sieved(classes, least, connectivity_in_turn(i))) << "grid " << i;
    std::int64_t changed = 0;
    for (std::size_t cell = 0; cell < out.size(); ++cell)
      changed += out[cell] != classes.values[cell] ? 1 : 0;
    ASSERT_EQ(result.changed, changed);
  }
}

TEST(Sieve, NeedsALimitAndRoomOfTheRightType) {
  const std::vector<std::uint8_t> values{1, 2};
  std::vector<std::uint8_t> out(2);
  std::vector<int> wide(2);
  const ArrayView view = ArrayView::of(values.data(), 1, 2);
  EXPECT_THROW(sieve(view, std::span(out), {}), InvalidArgument);
  EXPECT_THROW(sieve(view, std::span(wide), {.min_area = 2}), InvalidArgument);
}

}  // namespace
}  // namespace bitgrid
