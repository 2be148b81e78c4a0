#include <cmath>
#include <numeric>
#include <set>

#include "bitgrid/detail/value_types.hpp"
#include "classes.hpp"

namespace bitgrid {
namespace {

// Values of any type that differ only in their highest byte, or only in their lowest.
template <class T>
std::vector<T> stored_as(const Classes& classes, bool high) {
  std::vector<T> values;
  for (const std::int64_t value : classes.values) {
    const int shift = high && std::is_integral_v<T> ? 8 * sizeof(T) - 3 : 0;
    values.push_back(static_cast<T>(static_cast<std::uint64_t>(value) << shift));
  }
  return values;
}

std::vector<double> numbers_in(const BlobTable& table) {
  std::vector<double> all;
  table.for_each_column([&](const char*, const auto& column) {
    all.insert(all.end(), column.begin(), column.end());
  });
  return all;
}

TEST(Values, PatchesEqualFloodFillInEveryType) {
  Dice dice(40);
  for (int i = 0; i < 1500 && !HasFailure(); ++i) {
    const Classes classes(dice);
    const BlobOptions options{
        .connectivity = connectivity_in_turn(i), .threads = thread_counts[i % 3], .by = By::value};
    const std::vector<std::int64_t> expected = classes.labels(options.connectivity);
    with_type(static_cast<ValueType>(dice.below(10)), [&]<class T>(T) {
      const std::vector<T> values = stored_as<T>(classes, dice.below(2) == 0);
      const GridView view = in_bands(
          ArrayView::of(values.data(), classes.shape.rows(), classes.shape.cols()), dice.below(6));
      ASSERT_TRUE(std::ranges::equal(label(view, options).labels, expected)) << "grid " << i;
      ASSERT_TRUE(std::ranges::equal(label<std::int64_t>(view, options).labels, expected));
      ASSERT_EQ(count_blobs(view, options), std::ranges::max(expected));
      const BlobTable table = measure(view, options);
      std::vector<std::int64_t> areas(table.size());
      for (std::size_t cell = 0; cell < expected.size(); ++cell) {
        if (expected[cell] == 0) continue;
        ++areas.at(expected[cell] - 1);
        ASSERT_TRUE(table.value &&
                    static_cast<T>((*table.value)[expected[cell] - 1]) == values[cell]);
      }
      ASSERT_TRUE(std::ranges::equal(table.area, areas));
    });
  }
}

TEST(Values, PatchesEqualFloodFillAcrossBands) {
  Dice dice(41);
  for (int i = 0; i < 2; ++i) {
    const Classes classes(dice, {70, 8200});
    const std::vector<std::int64_t> expected = classes.labels(connectivity_in_turn(i));
    for (const int threads : thread_counts) {
      const BlobOptions options{
          .connectivity = connectivity_in_turn(i), .threads = threads, .by = By::value};
      ASSERT_TRUE(std::ranges::equal(label(classes.view(), options).labels, expected));
    }
  }
}

TEST(Values, LabelsKeepTheirNumbersAndAscend) {
  Dice dice(42);
  for (int i = 0; i < 500 && !HasFailure(); ++i) {
    Classes classes(dice);
    const std::int64_t factor = std::array<std::int64_t, 4>{1, -7, 1 << 16, INT64_MAX / 5}[i % 4];
    if (i % 5 == 0) classes.values = classes.labels(Connectivity::four);
    for (std::int64_t& value : classes.values) value *= i % 5 == 0 ? 3 : factor;
    std::map<std::int64_t, std::int64_t> areas;
    for (const std::int64_t value : classes.values) ++areas[value];
    const BlobOptions options{
        .min_area = dice.below(8), .threads = thread_counts[i % 3], .by = By::label};
    std::erase_if(areas,
                  [&](auto entry) { return entry.first == 0 || entry.second < options.min_area; });
    const GridView view = in_bands(classes.view(), dice.below(6));
    const BlobTable table = measure(view, options);
    ASSERT_EQ(table.size(), areas.size());
    std::size_t row = 0;
    for (const auto& [value, area] : areas) {
      ASSERT_TRUE(table.label[row] == value && table.area[row] == area);
      ++row;
    }
    std::vector<std::int64_t> kept = classes.values;
    std::ranges::replace_if(
        kept, [&](std::int64_t value) { return !areas.contains(value); }, 0);
    ASSERT_TRUE(std::ranges::equal(label<std::int64_t>(view, options).labels, kept));
    std::vector<std::int64_t> visited(kept.size());
    Blobs(view, options).for_each_row([&](std::int64_t r, auto runs, auto) {
      for (const LabelledRun& run : runs)
        std::fill_n(&visited[index_in(classes.shape, {r, run.start})], run.stop - run.start,
                    run.label);
    });
    ASSERT_TRUE(visited == kept);
  }
}

TEST(Values, IntensitiesAndParentsEqualPlainSums) {
  Dice dice(43);
  for (int i = 0; i < 400 && !HasFailure(); ++i) {
    const Classes classes(dice);
    const Classes parents(dice, {classes.shape.rows(), classes.shape.cols()});
    const std::vector<std::int64_t> labels = classes.labels(Connectivity::eight);
    with_type(static_cast<ValueType>(i % 10), [&]<class T>(T) {
      std::vector<T> light(labels.size());
      for (T& value : light)
        value = static_cast<T>(dice.below(1 << 17) - (sizeof(T) < 8 ? 1 << 16 : 0));
      const ArrayView image =
          ArrayView::of(light.data(), classes.shape.rows(), classes.shape.cols());
      const BlobTable table = measure(in_bands(classes.view(), dice.below(6)),
                                      {.threads = thread_counts[i % 3], .by = By::value},
                                      {.intensities = {{"a", image}}, .within = parents.view()});
      std::vector<std::vector<double>> seen(table.size() + 1);
      std::vector<std::map<std::int64_t, int>> under(table.size() + 1);
      for (std::size_t cell = 0; cell < labels.size(); ++cell) {
        seen[labels[cell]].push_back(static_cast<double>(light[cell]));
        under[labels[cell]][parents.values[cell]] += parents.values[cell] == 0 ? 0 : 1;
      }
      for (std::size_t blob = 0; blob < table.size(); ++blob) {
        const std::vector<double>& own = seen[blob + 1];
        const auto count = static_cast<double>(own.size());
        const double sum = std::accumulate(own.begin(), own.end(), 0.0);
        double scatter = 0;
        for (const double value : own) scatter += (value - sum / count) * (value - sum / count);
        const auto got = [&](int column) { return table.intensities.at(column).second[blob]; };
        ASSERT_TRUE(got(0) == sum / count && got(1) == std::ranges::min(own) &&
                    got(2) == std::ranges::max(own) && got(3) == sum);
        ASSERT_NEAR(got(4), std::sqrt(scatter / count), 1e-9 * (1 + got(4)));
        const auto most =
            std::ranges::max_element(under[blob + 1], {}, [](auto entry) { return entry.second; });
        ASSERT_TRUE(table.parent && (*table.parent)[blob] == most->first);
      }
    });
  }
}

TEST(Labels, FiltersAndFeaturesDoNotDependOnWhereTheSeamsAre) {
  Dice dice(44);
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    const Classes classes(dice);
    BlobOptions options{.connectivity = connectivity_in_turn(i),
                        .fill_holes = dice.below(2) == 0,
                        .threads = thread_counts[i % 3],
                        .by = i % 4 < 2 ? By::value : By::label};
    if (dice.below(2) == 0) options.min_area = dice.below(6);
    if (dice.below(4) == 0) options.largest = dice.below(6);
    if (dice.below(4) == 0) options.touching = {dice.cell_in(classes.shape)};
    const Measurements wanted{features_named("all")};
    const GridView banded = in_bands(classes.view(), 1 + dice.below(5));
    ASSERT_TRUE(numbers_in(measure(banded, options, wanted)) ==
                numbers_in(measure(classes.view(), options, wanted)));
    ASSERT_TRUE(label(banded, options).labels == label(classes.view(), options).labels);
  }
}

TEST(Labels, AMaskByValueIsThatMask) {
  Dice dice(45);
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const Grid grid = dice.awkward_grid(0.3, 0.9);
    Grid valid = dice.grid(grid.rows(), grid.cols(), 0.8, 1);
    each_cell(grid, [&](Cell cell) { valid.set(cell, valid.at(cell) || grid.at(cell)); });
    const GridView view = in_bands({grid, &valid, nullptr}, dice.below(5));
    BlobOptions options{.connectivity = connectivity_in_turn(i), .fill_holes = i % 4 < 2};
    const BlobTable expected = measure(view, options, {features_named("all")});
    options.by = By::value;
    BlobTable table = measure(view, options, {features_named("all")});
    table.value.reset();
    ASSERT_TRUE(numbers_in(table) == numbers_in(expected)) << "grid " << i;
  }
}

TEST(Labels, TouchingKeepsThoseThatHoldEveryCellAndTouchEverySide) {
  Dice dice(46);
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    const Classes classes(dice, {1 + dice.below(9), 1 + dice.below(9)});
    const Grid& shape = classes.shape;
    const std::vector<std::int64_t> labels =
        i % 2 == 0 ? classes.labels(Connectivity::eight) : classes.values;
    BlobOptions options{.by = i % 2 == 0 ? By::value : By::label};
    std::set<std::int64_t> kept(labels.begin(), labels.end());
    for (auto ends = 1 + dice.below(3); ends > 0; --ends) {
      const std::vector<Cell> cells{dice.cell_in(shape), dice.cell_in(shape)};
      const auto side = static_cast<Side>(dice.below(4));
      const bool by_side = dice.below(2) == 0;
      options.touching.push_back(by_side ? End(side) : End(cells));
      std::set<std::int64_t> there;
      each_cell(shape, [&](Cell cell) {
        const std::array on{cell.col == 0, cell.col == shape.cols() - 1, cell.row == 0,
                            cell.row == shape.rows() - 1};
        if (by_side ? on.at(static_cast<int>(side)) : std::ranges::count(cells, cell) > 0)
          there.insert(labels[index_in(shape, cell)]);
      });
      std::erase_if(kept, [&](std::int64_t label) { return label == 0 || !there.contains(label); });
    }
    const Grid found = filter_blobs(in_bands(classes.view(), dice.below(4)), options);
    each_cell(shape, [&](Cell cell) {
      ASSERT_EQ(found.at(cell), kept.contains(labels[index_in(shape, cell)]));
    });
  }
}

}  // namespace
}  // namespace bitgrid
