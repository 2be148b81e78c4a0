// The table of the blobs that the tasks have finished.
#include <numeric>

#include "blobs/chunks/region.hpp"
#include "blobs/label/filters.hpp"
#include "blobs/label/periodic_sets.hpp"
#include "blobs/measure/intensities.hpp"
#include "blobs/measure/table.hpp"

namespace bitgrid {
namespace {

std::vector<std::size_t> order_by_key(const Members& members) {
  std::vector<std::size_t> order(members.list.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return members.list[i].key; });
  return order;
}

// As on one machine, each connected part of a label lies nearest to the parts before it.
Members labels_from_parts(Members parts, const detail::ChunkJob& job, bool unsigned_values) {
  Members labels;
  ValueIndex index;
  for (const std::size_t i : order_by_key(parts)) {
    Member& part = parts.list[i];
    const std::int64_t number = index.add(part.totals.value);
    part.key = order_key(part.totals.value, unsigned_values);
    if (number == std::ssize(labels.list)) {
      labels.append(parts, i);
      continue;
    }
    Member& label = labels.list[number];
    turn_towards(part.totals, label.totals, job.extent, job.options.wrap);
    label.winding = label.winding | part.winding;
    labels.add_to(number, parts, i);
  }
  Region whole{.stop = {job.extent.planes, job.extent.rows, job.extent.cols}};
  for (const std::size_t i : order_by_key(labels)) {
    turn_inside(labels.list[i].totals, job.extent);
    whole.entries.push_back({labels.list[i].key, 0, static_cast<std::int64_t>(i)});
  }
  whole.members = std::move(labels);
  detail::ChunkJob unwrapped = job;
  unwrapped.options.wrap = {};
  Finished kept;
  finish_members(whole, unwrapped, true, kept);
  return std::move(kept.members);
}

}  // namespace

BlobTable detail::table_of_finished(const ChunkJob& job, std::span<const std::string_view> finished,
                                    std::span<const std::string> intensity_names,
                                    std::optional<std::span<const std::int64_t>> labels) {
  Finished all;
  for (const std::string_view bytes : finished) {
    const auto some = from_bytes<Finished>(bytes);
    all.unsigned_values = some.unsigned_values;
    for (std::size_t i = 0; i < some.members.list.size(); ++i) all.members.append(some.members, i);
    if (labels) all.links = some.links;
  }
  const By by = job.options.by;
  if (options_in_tree(job).by != by)
    all.members = labels_from_parts(std::move(all.members), job, all.unsigned_values);
  const std::vector<Member>& blobs = all.members.list;
  const std::vector<std::size_t> order = order_by_key(all.members);
  BlobTable table = empty_table(blobs.size(), job.extent.is_volume);
  BasicsWriter writer(table, 0, Border(job.extent, job.options.wrap));
  for (const std::size_t i : order) writer.add(blobs[i].totals, blobs[i].winding);
  for (std::size_t row = 0; labels && by != By::label && row < order.size(); ++row)
    table.label[row] = all.links[order[row]].label(*labels);
  add_values(table, by, all.unsigned_values, [&](const auto& visit) {
    for (const std::size_t i : order) visit(blobs[i].totals);
  });
  for (std::size_t image = 0; image < intensity_names.size(); ++image) {
    const IntensityColumns columns(table, intensity_names[image]);
    for (std::size_t row = 0; row < order.size(); ++row)
      columns.set(row, all.members.brightness.at(order[row] * intensity_names.size() + image));
  }
  return table;
}

}  // namespace bitgrid
