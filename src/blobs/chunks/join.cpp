// Joins regions that lie side by side, and at last the edges that wrap.
#include <numeric>

#include "blobs/chunks/region.hpp"
#include "blobs/label/label_range.hpp"
#include "blobs/label/layers.hpp"
#include "blobs/label/periodic_sets.hpp"

namespace bitgrid {
namespace {

// Those of a face's lines, and of its runs.
std::pair<Axis, Axis> axes_within(Axis across) {
  return {across == &Voxel::plane ? &Voxel::row : &Voxel::plane,
          across == &Voxel::col ? &Voxel::row : &Voxel::col};
}

Side side_of(Axis axis, bool far) {
  return *std::ranges::find_if(
      all_sides, [&](Side side) { return axis_across(side) == axis && is_far(side) == far; });
}

std::vector<FaceRun>& face_of(Region& region, Axis axis, bool far) {
  return region.faces[static_cast<int>(side_of(axis, far))];
}

class Join {
 public:
  Join(const detail::ChunkJob& job, std::span<const std::string_view> regions)
      : job_(job), options_(options_in_tree(job)) {
    for (const std::string_view bytes : regions) add(from_bytes<Region>(bytes));
  }

  detail::ChunkResult finish(bool is_last) && {
    if (options_.by == By::label) join_equal_values();
    for (const Axis axis : {&Voxel::plane, &Voxel::row, &Voxel::col}) {
      if (is_last && wraps_along(options_.wrap, axis))
        meet(std::exchange(face_of(all_, axis, true), {}),
             std::exchange(face_of(all_, axis, false), {}), axis, true);
    }
    const std::vector<std::int64_t> entry_of = merge_members();
    Finished finished;
    const std::vector<Link> links = finish_members(all_, job_, is_last, finished);
    for (const std::int64_t entry : entry_of) plan_.links.push_back(links[entry]);
    detail::ChunkResult result = result_of(all_, plan_, finished, job_);
    if (is_last && job_.label_type) {
      LabelRange range(options_.by, result.count);
      for (const Member& blob : finished.members.list) range.add(blob.totals, all_.unsigned_values);
      range.check_room(*job_.label_type);
    }
    return result;
  }

 private:
  void add(Region next) {
    const std::int64_t base = std::ssize(all_.members.list);
    for (std::size_t i = 0; i < next.members.list.size(); ++i) all_.members.append(next.members, i);
    for (Entry entry : next.entries) {
      entry.member += entry.member < 0 ? 0 : base;
      all_.entries.push_back(entry);
    }
    plan_.ends.push_back(std::ssize(all_.entries));
    if (plan_.ends.size() == 1) {
      all_ = std::move(next);
      return;
    }
    for (std::vector<FaceRun>& face : next.faces) {
      for (FaceRun& run : face) run.member += base;
    }
    const Axis axis = next.start.col != all_.start.col   ? &Voxel::col
                      : next.start.row != all_.start.row ? &Voxel::row
                                                         : &Voxel::plane;
    meet(std::exchange(face_of(all_, axis, true), {}),
         std::exchange(face_of(next, axis, false), {}), axis, false);
    for (std::size_t side = 0; side < next.faces.size(); ++side) {
      std::vector<FaceRun> both;
      std::ranges::merge(all_.faces[side], next.faces[side], std::back_inserter(both), {},
                         &FaceRun::line, &FaceRun::line);
      all_.faces[side] = std::move(both);
    }
    all_.stop = next.stop;
  }

  // Two faces are like the planes of a volume that has only those two.
  void meet(std::span<const FaceRun> before, std::span<const FaceRun> after, Axis axis,
            bool wraps) {
    if (before.empty() || after.empty()) return;
    const std::pair<Axis, Axis> within = axes_within(axis);
    const std::int64_t first_line = all_.start.*within.first;
    const Extent pair{2, all_.stop.*within.first - first_line, all_.stop.*within.second, true};
    const auto layer_of = [&](std::span<const FaceRun> face) {
      Layer layer{{}, std::vector<std::uint32_t>(pair.rows + 1)};
      for (const FaceRun& run : face) {
        layer.runs.push_back({run.start, run.stop, run.member});
        ++layer.row_begin[run.line - first_line + 1];
      }
      std::partial_sum(layer.row_begin.begin(), layer.row_begin.end(), layer.row_begin.begin());
      return layer;
    };
    const auto touch = [&](const LabelledRun& a, const LabelledRun& b, Voxel turns) {
      if (all_.members.list[a.label].totals.value != all_.members.list[b.label].totals.value)
        return;
      Voxel apart;
      apart.*axis = wraps ? 1 : 0;
      apart.*within.first = turns.row;
      apart.*within.second = turns.col;
      sets_.join(a.label, b.label, apart);
    };
    const Wrap wrap{wraps && wraps_along(options_.wrap, within.first),
                    wraps && wraps_along(options_.wrap, within.second)};
    ContactFinder finder(pair, {options_.connectivity, wrap}, ContactFinder::Wanted::all);
    sets_.grow_to(std::ssize(all_.members.list));
    finder.add(layer_of(before), layer_of({}), touch);
    finder.add(layer_of({}), layer_of(after), touch);
  }

  void join_equal_values() {
    sets_.grow_to(std::ssize(all_.members.list));
    ValueIndex index;
    std::vector<std::int64_t> first_member;
    for (std::int64_t member = 0; member < std::ssize(all_.members.list); ++member) {
      const std::int64_t number = index.add(all_.members.list[member].totals.value);
      if (number == std::ssize(first_member)) first_member.push_back(member);
      sets_.join(first_member[number], member, {});
    }
  }

  // Leaves one member and one entry for each set. Returns the new place of each old entry.
  std::vector<std::int64_t> merge_members() {
    Members& parts = all_.members;
    sets_.grow_to(std::ssize(parts.list));
    std::vector<std::int64_t> order(all_.entries.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::int64_t i) { return all_.entries[i].key; });
    Members merged{.images = parts.images};
    std::vector<Entry> entries;
    std::vector<std::int64_t> entry_of(order.size());
    std::vector<std::int64_t> entry_of_root(parts.list.size(), -1);
    for (const std::int64_t i : order) {
      const Entry entry = all_.entries[i];
      entry_of[i] = std::ssize(entries);
      if (entry.member < 0) {
        entries.push_back(entry);
        continue;
      }
      const std::int64_t root = sets_.root(entry.member);
      turn(parts.list[entry.member].totals, sets_.turns_of(entry.member), job_.extent);
      if (entry_of_root[root] >= 0) {
        merged.add_to(entries[entry_of[i] = entry_of_root[root]].member, parts, entry.member);
        continue;
      }
      entry_of_root[root] = std::ssize(entries);
      entries.push_back({entry.key, 0, std::ssize(merged.list)});
      merged.append(parts, entry.member);
      merged.list.back().winding = sets_.winding(root);
    }
    for (Member& member : merged.list) turn_inside(member.totals, job_.extent);
    for (std::vector<FaceRun>& face : all_.faces) {
      for (FaceRun& run : face) run.member = entries[entry_of_root[sets_.root(run.member)]].member;
    }
    all_.members = std::move(merged);
    all_.entries = std::move(entries);
    return entry_of;
  }

  const detail::ChunkJob& job_;
  BlobOptions options_;
  Region all_;
  PeriodicSets sets_;
  Plan plan_;
};

}  // namespace

detail::ChunkResult detail::join_regions(const ChunkJob& job,
                                         std::span<const std::string_view> regions, bool is_last) {
  return Join(job, regions).finish(is_last);
}

std::vector<Buffer<std::int64_t>> detail::hand_down(std::string_view plan,
                                                    std::span<const std::int64_t> labels) {
  const auto [ends, links] = from_bytes<Plan>(plan);
  std::vector<Buffer<std::int64_t>> all;
  std::int64_t next = 0;
  for (const std::int64_t end : ends) {
    for (std::int64_t& label : all.emplace_back(end - next)) label = links.at(next++).label(labels);
  }
  return all;
}

}  // namespace bitgrid
