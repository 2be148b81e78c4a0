#include "blobs/chunks/region.hpp"

#include "bitgrid/error.hpp"
#include "blobs/label/filters.hpp"

namespace bitgrid {
namespace {

enum class Fate { open, kept, dropped };

bool reaches_open_side(const Totals& blob, const Region& region, const detail::ChunkJob& job) {
  return std::ranges::any_of(all_sides, [&](Side side) {
    return reaches(blob, side, region.start, region.stop) && region.is_open(side, job);
  });
}

// The largest so far stay open, since others may yet be larger.
std::vector<Fate> fates_of(const Region& region, const detail::ChunkJob& job, bool is_last) {
  const BlobOptions options = options_in_tree(job);
  const std::vector<Member>& members = region.members.list;
  std::vector<Fate> fates(members.size(), Fate::open);
  std::vector<std::int64_t> areas;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Totals& blob = members[i].totals;
    if (!is_last && (options.by == By::label || reaches_open_side(blob, region, job))) continue;
    fates[i] = passes_filters(blob, options, job.extent, nullptr) ? Fate::kept : Fate::dropped;
    if (options.largest && fates[i] == Fate::kept) areas.push_back(blob.area);
  }
  if (!options.largest) return fates;
  AmongLargest is_large(std::move(areas), *options.largest);
  for (const Entry& entry : region.entries) {
    if (entry.member < 0 || fates[entry.member] != Fate::kept) continue;
    fates[entry.member] = !is_large(members[entry.member].totals) ? Fate::dropped
                          : is_last                               ? Fate::kept
                                                                  : Fate::open;
  }
  return fates;
}

// Keys that differ only below this belong to cells with none outside the region between them.
std::int64_t stretch_of(const Region& region, const Extent& extent) {
  if (region.stop.col - region.start.col < extent.cols) return extent.cols;
  return region.stop.row - region.start.row < extent.rows ? extent.rows * extent.cols : 0;
}

}  // namespace

void Members::append(const Members& from, std::size_t index) {
  images = from.images;
  list.push_back(from.list[index]);
  std::ranges::copy(std::span(from.brightness).subspan(index * images, images),
                    std::back_inserter(brightness));
}

void Members::add_to(std::size_t own, const Members& from, std::size_t index) {
  list[own].key = std::min(list[own].key, from.list[index].key);
  list[own].totals.add(from.list[index].totals);
  for (std::size_t i = 0; i < images; ++i)
    brightness[own * images + i].add(from.brightness[index * images + i]);
}

std::int64_t Link::label(std::span<const std::int64_t> firsts) const {
  if (entry >= std::ssize(firsts))
    throw InvalidArgument("a chunk gave other cells when it was read again");
  return entry < 0 || firsts[entry] == 0 ? 0 : firsts[entry] + offset;
}

bool Region::is_open(Side side, const detail::ChunkJob& job) const {
  const Axis axis = axis_across(side);
  const Voxel size{job.extent.planes, job.extent.rows, job.extent.cols};
  return wraps_along(job.options.wrap, axis) ||
         (is_far(side) ? stop.*axis < size.*axis : start.*axis > 0);
}

BlobOptions options_in_tree(const detail::ChunkJob& job) {
  if (job.options.by != By::label || !job.is_for_table() || !along_any_axis(job.options.wrap))
    return job.options;
  return {.connectivity = job.options.connectivity, .by = By::value, .wrap = job.options.wrap};
}

std::vector<Link> finish_members(Region& region, const detail::ChunkJob& job, bool is_last,
                                 Finished& finished) {
  const std::vector<Fate> fates = fates_of(region, job, is_last);
  const std::int64_t stretch = stretch_of(region, job.extent);
  Members open{.images = region.members.images};
  std::vector<std::int64_t> renumbered(fates.size(), -1);
  std::vector<Entry> entries;
  std::vector<Link> links;
  finished.unsigned_values = region.unsigned_values;
  for (const auto [key, count, member] : region.entries) {
    const Fate fate = member < 0 ? Fate::kept : fates[member];
    Link& link = links.emplace_back();
    if (fate == Fate::dropped) continue;
    const bool follows = !entries.empty() && entries.back().member < 0 &&
                         (stretch == 0 || entries.back().key / stretch == key / stretch);
    if (fate == Fate::open || !follows) entries.push_back({key});
    link = {std::ssize(entries) - 1, entries.back().count};
    if (fate == Fate::open) {
      entries.back().member = renumbered[member] = std::ssize(open.list);
      open.append(region.members, member);
      continue;
    }
    entries.back().count += member < 0 ? count : 1;
    if (member < 0 || (!job.is_for_table() && job.options.by != By::label)) continue;
    finished.members.append(region.members, member);
    finished.links.push_back(link);
  }
  for (std::vector<FaceRun>& face : region.faces) {
    for (FaceRun& run : face) run.member = renumbered[run.member];
  }
  region.members = std::move(open);
  region.entries = std::move(entries);
  return links;
}

}  // namespace bitgrid
