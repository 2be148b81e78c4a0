#include "path/volume/paths.hpp"

#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/volume_paths.hpp"
#include "morphology/clearance.hpp"
#include "path/diagnose.hpp"
#include "path/volume/search.hpp"

namespace bitgrid {
namespace {

class VolumeQuery {
 public:
  VolumeQuery(const GridView& volume, const End& start, const End& goal, const PathOptions& options)
      : extent_(extent_of(volume)),
        world_(volume.transform()),
        options_(options),
        work_(Work::of(options)),
        starts_(cells_of(start, volume, "the start")),
        goals_(cells_of(goal, volume, "the goal")),
        ball_(disc_of(volume, options, start, goal)),
        open_(volume, work_.part(0, 0.05)) {}

  Path answer() {
    if (options_.widest ? !connects(*open_) : ball_.radius == 0)
      return search(*open_, work_.part(0.05, 1));
    clearance_.emplace(*open_, extent_, ball_, work_.part(0.05, 0.4));
    if (options_.widest) return widest_path();
    Path path = search(fitting(ball_.radius), work_.part(0.4, 1));
    if (!path && connects(*open_)) take_gap(path, widest_path());
    return path;
  }

 private:
  [[nodiscard]] Grid fitting(double radius) const { return clearance_->fitting(radius, quietly()); }
  [[nodiscard]] Work quietly() const { return work_.part(0.4, 0.4); }

  // The cells that can be reached from each of these ends.
  [[nodiscard]] BlobOptions holding(std::vector<End> ends) const {
    const Work work = quietly();
    return {.connectivity = options_.cut_corners ? static_cast<Connectivity>(options_.moves)
                                                 : Connectivity::six,
            .threads = options_.threads,
            .progress = [work](double) { return work.report(0), true; },
            .touching = std::move(ends)};
  }

  [[nodiscard]] GridView view_of(const Grid& cells) const {
    return VolumeAccess::view_of(extent_, cells).internal;
  }

  [[nodiscard]] bool connects(const Grid& cells) const {
    return count_blobs(view_of(cells), holding({starts_, goals_})) > 0;
  }

  [[nodiscard]] Path search(const Grid& cells, const Work& work) const {
    const std::vector<Cell> starts = open_among(starts_, cells);
    const std::vector<Cell> goals = open_among(goals_, cells);
    Path path{.reason = Reason::disconnected, .length = no_length};
    if (starts.empty() || goals.empty()) {
      path.reason = starts.empty() ? Reason::start_blocked : Reason::goal_blocked;
      const std::vector<Cell>& end = starts.empty() ? starts_ : goals_;
      if (end.size() == 1) path.nearest_open = nearest_in(cells, extent_, end.front());
      return path;
    }
    VolumeSearch search(cells, extent_, CellSides::of(world_), options_);
    const std::optional<Cell> goal = search.run(starts, goals, work);
    if (!goal) return path;
    path = {.found = true, .cells = search.way_to(*goal)};
    path.length = length_along(path.cells, extent_, CellSides());
    if (world_ != nullptr)
      path.world_length = length_along(path.cells, extent_, CellSides::of(world_));
    return path;
  }

  // The open cells connect the ends, and so does the least clearance.
  [[nodiscard]] double widest_radius() const {
    const std::vector<double> radii = clearance_->radii(quietly());
    return std::partition_point(radii.begin() + 1, radii.end(),
                                [&](double radius) { return connects(fitting(radius)); })[-1];
  }

  [[nodiscard]] Path widest_path() const {
    const double radius = widest_radius();
    Path path = search(fitting(radius), work_.part(0.4, 1));
    const Grid wider = fitting(radius * (1 + 4 * radius_tolerance));
    const Grid reached = filter_blobs(view_of(wider), holding({End(starts_)}));
    path.gap = tightest_on(path.cells, wider, reached, {}, open_among(starts_, wider).empty(),
                           open_among(goals_, wider).empty());
    set_max_radius(path, ball_.with_radius(radius), world_);
    return path;
  }

  Extent extent_;
  const Transform* world_;
  const PathOptions& options_;
  Work work_;
  std::vector<Cell> starts_, goals_;
  Disc ball_;
  WholeGrid open_;
  std::optional<Clearance> clearance_;
};

PathOptions stacked(const VolumePathOptions& options) {
  return {options.moves,   options.cut_corners, options.radius, options.world_radius,
          options.threads, options.progress,    options.widest};
}

}  // namespace

Path path_in_volume(const GridView& volume, const End& start, const End& goal,
                    const PathOptions& options) {
  return VolumeQuery(volume, start, goal, options).answer();
}

Buffer<double> distances_in_volume(const GridView& volume, const End& sources,
                                   const PathOptions& options) {
  const Work work = Work::of(options);
  const Extent extent = extent_of(volume);
  const std::vector<Cell> cells = cells_of(sources, volume, "the source");
  const Disc ball = disc_of(volume, options, sources, sources);
  const WholeGrid whole(volume, work.part(0, 0));
  std::optional<Grid> fits;
  if (ball.radius > 0)
    fits = Clearance(*whole, extent, ball, work.part(0, 0.3))
               .fitting(ball.radius, work.part(0.3, 0.3));
  const Grid& open = fits ? *fits : *whole;
  return VolumeSearch(open, extent, CellSides::of(volume.transform()), options)
      .lengths_from(open_among(cells, open), work.part(fits ? 0.3 : 0, 1));
}

VolumePath find_path(const VolumeView& volume, const VolumeEnd& start, const VolumeEnd& goal,
                     const VolumePathOptions& options) {
  const Extent extent = extent_of(volume.internal);
  const Path path = find_path(volume.internal, VolumeAccess::stacked(start, extent, "the start"),
                              VolumeAccess::stacked(goal, extent, "the goal"), stacked(options));
  const auto voxel = [&](std::optional<Cell> cell) {
    return cell ? std::optional(extent.voxel(*cell)) : std::nullopt;
  };
  return {path.found,
          path.reason,
          path.length,
          path.world_length,
          VolumeAccess::voxels(path.cells, extent),
          voxel(path.nearest_open),
          path.max_radius,
          path.world_max_radius,
          voxel(path.gap),
          path.geodesic_tortuosity};
}

Buffer<double> distances(const VolumeView& volume, const VolumeEnd& sources,
                         const VolumePathOptions& options) {
  return distances(volume.internal,
                   VolumeAccess::stacked(sources, extent_of(volume.internal), "the source"),
                   stacked(options));
}

}  // namespace bitgrid
