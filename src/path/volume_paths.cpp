// A volume is searched as its stacked rows.
#include "bitgrid/volume_paths.hpp"

#include "bitgrid/detail/volumes.hpp"

namespace bitgrid {
namespace {

PathOptions stacked(const VolumePathOptions& options) {
  std::optional<Costs> cost;
  if (options.cost) cost = {.table = options.cost->table};
  if (options.cost && options.cost->values) cost->values = options.cost->values->internal;
  return {options.moves,    options.cut_corners, options.radius,         options.world_radius,
          options.threads,  options.progress,    options.widest,         std::move(cost),
          options.max_cost, options.clearance,   options.world_clearance};
}

}  // namespace

VolumePath find_path(const VolumeView& volume, const VolumeEnd& start, const VolumeEnd& goal,
                     const VolumePathOptions& options) {
  const detail::Extent extent = detail::extent_of(volume.internal);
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
          path.geodesic_tortuosity,
          path.cost};
}

Voxel centre_of(const VolumeView& volume, const VolumePathOptions& options) {
  return detail::extent_of(volume.internal).voxel(centre_of(volume.internal, stacked(options)));
}

Buffer<double> distances(const VolumeView& volume, const VolumeEnd& sources,
                         const VolumePathOptions& options) {
  return distances(volume.internal,
                   VolumeAccess::stacked(sources, detail::extent_of(volume.internal), "the source"),
                   stacked(options));
}

}  // namespace bitgrid
