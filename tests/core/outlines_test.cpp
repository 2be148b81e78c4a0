#include <set>

#include "classes.hpp"

namespace bitgrid {
namespace {

using Corners = std::vector<Cell>;
using Polygon = std::vector<Corners>;

class WkbReader {
 public:
  explicit WkbReader(std::string_view bytes) : bytes_(bytes) {}

  std::vector<Polygon> polygons() {
    std::vector<Polygon> all(1);
    if (bytes_[1] == 6) all.resize(count_after_head());
    for (Polygon& polygon : all) {
      polygon.resize(count_after_head());
      for (Corners& ring : polygon) {
        ring.resize(take<std::uint32_t>());
        for (Cell& corner : ring) {
          corner.col = static_cast<std::int64_t>(take<double>());
          corner.row = static_cast<std::int64_t>(take<double>());
        }
      }
    }
    EXPECT_TRUE(bytes_.empty());
    return all;
  }

 private:
  template <class T>
  T take() {
    T number{};
    bytes_.copy(reinterpret_cast<char*>(&number), sizeof number);
    bytes_ = bytes_.substr(sizeof number);
    return number;
  }
  std::uint32_t count_after_head() {
    bytes_.remove_prefix(5);
    return take<std::uint32_t>();
  }

  std::string_view bytes_;
};

// Adds a ring's winding number to the cells, and returns its signed area.
std::int64_t burn(const Corners& ring, const Grid& shape, std::vector<std::int64_t>& winding) {
  EXPECT_EQ(ring.front(), ring.back());
  EXPECT_EQ(std::set(ring.begin(), ring.end()).size(), ring.size() - 1) << "it touches itself";
  std::int64_t area = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    const Cell from = ring[i - 1];
    const Cell to = ring[i];
    const Cell then = ring[i % (ring.size() - 1) + 1];
    EXPECT_TRUE((from.row == to.row) != (from.col == to.col) &&
                (from.row == to.row) != (to.row == then.row));
    area += from.col * (to.row - from.row);
    for (std::int64_t r = std::min(from.row, to.row); r < std::max(from.row, to.row); ++r) {
      for (std::int64_t c = 0; c < from.col; ++c)
        winding[index_in(shape, {r, c})] += to.row > from.row ? 1 : -1;
    }
  }
  return area;
}

// Each polygon must cover exactly one group of its blob's cells that are joined by their sides.
void expect_outlines(const Classes& blobs, const Outlines& outlines) {
  const std::vector<std::int64_t> parts = blobs.labels(Connectivity::four);
  std::set<std::int64_t> drawn;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    for (const Polygon& polygon : WkbReader(outlines.wkb(i)).polygons()) {
      std::vector<std::int64_t> winding(parts.size());
      for (const Corners& ring : polygon)
        ASSERT_EQ(burn(ring, blobs.shape, winding) > 0, &ring == polygon.data());
      const std::size_t first = std::ranges::find(winding, 1) - winding.begin();
      ASSERT_EQ(blobs.values.at(first), outlines.table().label[i]);
      ASSERT_TRUE(drawn.insert(parts[first]).second);
      for (std::size_t cell = 0; cell < parts.size(); ++cell)
        ASSERT_EQ(winding[cell], parts[cell] == parts[first] ? 1 : 0);
    }
  }
  ASSERT_EQ(std::ssize(drawn), std::ranges::max(parts));
}

TEST(Outlines, CoverExactlyTheirBlobsWhereverTheSeamsAre) {
  Dice dice(50);
  for (int i = 0; i < 2400 && !HasFailure(); ++i) {
    Classes classes(dice, {1 + dice.below(16), 1 + dice.below(i % 10 == 0 ? 80 : 16)});
    BlobOptions options{.connectivity = connectivity_in_turn(i),
                        .fill_holes = dice.below(5) == 0,
                        .threads = thread_counts[dice.below(3)],
                        .by = static_cast<By>(i % 3)};
    if (dice.below(3) == 0) options.min_area = dice.below(9);
    const Outlines outlines(in_bands(classes.view(), dice.below(5)), options);
    const auto labels = label<std::int64_t>(classes.view(), options).labels;
    classes.values.assign(labels.begin(), labels.end());
    expect_outlines(classes, outlines);
  }
}

TEST(Outlines, OfAGridWithNoCellsAreNone) {
  EXPECT_EQ(Outlines(Grid(0, 5)).size(), 0U);
  EXPECT_EQ(Outlines(Grid(5, 0), {.by = By::label}).size(), 0U);
}

}  // namespace
}  // namespace bitgrid
