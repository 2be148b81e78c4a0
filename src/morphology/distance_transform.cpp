#include "bitgrid/distance_transform.hpp"

#include "grid/band_reader.hpp"
#include "morphology/distance_field.hpp"

namespace bitgrid {
namespace {

// One for each stretch of words that have selected cells.
std::vector<Stretch> stretches_in(const Grid& grid, const Extent& extent) {
  std::vector<Stretch> stretches;
  for (std::int64_t r = 0; r < grid.rows(); ++r) {
    const std::span<const Word> row = grid.row(r);
    for (auto word = row.begin();;) {
      const auto first = std::find_if(word, row.end(), [](Word cells) { return cells != 0; });
      if (first == row.end()) break;
      word = std::find(first, row.end(), 0);
      stretches.push_back(
          {reinterpret_cast<const std::uint8_t*>(&*first),
           static_cast<std::uint32_t>(r / extent.layer_rows()),
           static_cast<std::uint32_t>(r % extent.layer_rows()),
           static_cast<std::uint32_t>(64 * (first - row.begin())),
           static_cast<std::uint32_t>(std::min(64 * (word - row.begin()), grid.cols()))});
    }
  }
  return stretches;
}

}  // namespace

Buffer<float> distance_transform(const GridView& grid, const DistanceTransformOptions& options) {
  const Work work = Work::of(options);
  const Crew crew;
  const Extent extent = extent_of(grid);
  const WholeGrid cells(grid, work.part(0, 0.1));
  Buffer<float> distances(extent.cells());
  const std::vector<Stretch> stretches = stretches_in(*cells, extent);
  DistanceTransform(CellSides::of(grid.transform()))
      .run({extent, distances.data(), extent.layer_rows() * extent.cols, extent.cols, stretches},
           work.part(0.1, 1));
  return distances;
}

std::vector<Note> detail::notes_on_distance_transform(const GridView& grid) {
  if (grid.transform() == nullptr || !grid.transform()->degrees) return {};
  return {{Note::Kind::note,
           Message{"it is in degrees, so its distances are in cells; project it, or give ",
                   Option{"cell_size"}}}};
}

}  // namespace bitgrid
