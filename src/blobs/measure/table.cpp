#include "blobs/measure/table.hpp"

#include "blobs/label/filters.hpp"
#include "blobs/label/value_runs.hpp"

namespace bitgrid {
namespace {

void add_world_columns(BlobTable& table, const Labelling& labelling, const Transform& transform) {
  BlobTable::Reals& area =
      (table.of_volume ? table.world_volume : table.world_area).emplace(table.size());
  table.world_unit = detail::length_unit(transform);
  std::size_t next = 0;
  labelling.for_each([&](const Totals& blob) { area[next++] = world_area_of(blob, transform); });
  if (!transform.placed) return;
  BlobTable::Reals& x = table.world_x.emplace(table.size());
  BlobTable::Reals& y = table.world_y.emplace(table.size());
  for (std::size_t i = 0; i < table.size(); ++i) {
    const WorldPoint point = transform.to_world(table.centroid_row[i], table.centroid_col[i]);
    x[i] = point.x;
    y[i] = point.y;
  }
}

}  // namespace

BlobTable empty_table(std::size_t count, bool of_volume) {
  BlobTable table;
  table.of_volume = of_volume;
  table.for_each_column([&]<class T>(const char*, Buffer<T>& column) {
    column = Buffer<T>(count, detail::Touch::wholly);
  });
  return table;
}

BlobTable basic_table(const Labelling& labelling, const Work& work) {
  const GridView& view = labelling.foreground().view;
  const std::int64_t bands = std::ssize(labelling.records());
  const Neighbourhood neighbourhood = labelling.foreground().neighbourhood;
  const Border border(extent_of(view), neighbourhood.wrap());
  BlobTable table = empty_table(labelling.count(), view.internal.volume.has_value());
  // Each thread takes one long stretch, so that two rarely wait for the same huge page.
  const int workers = work.workers(std::min(bands, labelling.count() / 20'000));
  run_tasks(workers, workers, work, [&](const Task& task) {
    for (std::int64_t b = bands * task.index / workers; b < bands * (task.index + 1) / workers;
         ++b) {
      BasicsWriter writer(table, labelling.records()[b].labels_before, border);
      if (neighbourhood.wraps()) {
        labelling.for_each_in_record(b, [&](std::uint32_t place, const Totals& blob) {
          writer.add(blob, labelling.winding(place));
        });
      } else {
        labelling.for_each_in_record(b,
                                     [&](std::uint32_t, const Totals& blob) { writer.add(blob); });
      }
    }
  });
  if (view.transform() != nullptr) add_world_columns(table, labelling, *view.transform());
  const By by = labelling.foreground().by;
  add_values(table, by, by != By::selection && has_unsigned_values(view),
             [&](const auto& visit) { labelling.for_each(visit); });
  return table;
}

}  // namespace bitgrid
