#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/volume_paths.hpp"

namespace bitgrid {
namespace {

RouteOptions stacked(const VolumeRouteOptions& options) {
  const auto mask = [](const std::optional<VolumeView>& view) {
    return view ? std::optional(view->internal) : std::nullopt;
  };
  return {Moves::six,
          false,
          options.direction,
          mask(options.sources),
          mask(options.targets),
          options.threads,
          options.progress};
}

}  // namespace

std::int64_t count_routes(const VolumeView& volume, const VolumeRouteOptions& options) {
  return count_routes(volume.internal, stacked(options));
}

VolumeRoutes find_routes(const VolumeView& volume, const VolumeRouteOptions& options) {
  const detail::Extent extent = detail::extent_of(volume.internal);
  Routes flat = find_routes(volume.internal, stacked(options));
  VolumeRoutes found{flat.count,
                     {},
                     VolumeAccess::voxels(flat.cut, extent),
                     std::move(flat.throat),
                     flat.throats,
                     flat.internal.world_area};
  for (std::vector<Cell>& route : flat.routes)
    found.routes.push_back(VolumeAccess::voxels(std::exchange(route, {}), extent));
  return found;
}

}  // namespace bitgrid
