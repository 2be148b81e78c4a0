#include "blobs/label/filters.hpp"

#include "blobs/label/passes.hpp"

namespace bitgrid {
namespace {

constexpr double world_tolerance = 1e-9;

}  // namespace

AmongLargest::AmongLargest(std::vector<std::int64_t> areas, std::int64_t wanted) {
  if (wanted >= std::ssize(areas)) return;
  std::nth_element(areas.begin(), areas.begin() + wanted, areas.end(), std::greater<>());
  first_dropped_ = areas[wanted];
  ties_ = std::count(areas.begin(), areas.begin() + wanted, first_dropped_);
}

void keep_largest(Labelling& labelling, std::int64_t wanted) {
  if (wanted >= labelling.count()) return;
  std::vector<std::int64_t> areas;
  areas.reserve(labelling.count());
  labelling.for_each([&](const Totals& blob) { areas.push_back(blob.area); });
  labelling.filter(AmongLargest(std::move(areas), wanted));
}

void keep_holders(Labelling& labelling, std::span<const End> ends, const Work& work) {
  std::vector<Cell> cells;
  for (const End& end : ends) std::ranges::copy(end.cells, std::back_inserter(cells));
  std::ranges::sort(cells);
  labelling.assign_final_labels(work.part(0, 0));
  const std::vector<std::int64_t> labels = labels_at(labelling, cells, work);
  std::vector<bool> dropped(labelling.count() + 1);
  for (const End& end : ends) {
    if (end.side) continue;
    std::vector<bool> fails(dropped.size(), true);
    for (const Cell cell : end.cells) {
      const std::int64_t label = labels[std::ranges::lower_bound(cells, cell) - cells.begin()];
      fails[label] = dropped[label];
    }
    dropped = std::move(fails);
  }
  std::size_t label = 0;
  labelling.filter([&](const Totals&) { return !dropped[++label]; });
}

bool passes_filters(const Totals& blob, const BlobOptions& options, const Extent& extent,
                    const Transform* transform) {
  if (options.clear_border && Border(extent, options.wrap).is_touched_by(blob)) return false;
  if (options.min_area && blob.area < *options.min_area) return false;
  if (options.max_area && blob.area > *options.max_area) return false;
  for (const End& end : options.touching) {
    if (end.side && !reaches(blob, *end.side, {}, {extent.planes, extent.rows, extent.cols}))
      return false;
  }
  if (!options.world_min_area && !options.world_max_area) return true;
  const double area = world_area_of(blob, *transform);
  return area >= options.world_min_area.value_or(area) * (1 - world_tolerance) &&
         area <= options.world_max_area.value_or(area) * (1 + world_tolerance);
}

}  // namespace bitgrid
