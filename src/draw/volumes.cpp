#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/volume_io.hpp"

namespace bitgrid {

Picture draw_grid(const VolumeView& volume, const DrawOptions& options) {
  return draw_grid(volume.internal, options);
}

Picture draw_blobs(const VolumeBlobs& blobs, const DrawOptions& options) {
  return draw_blobs(blobs.internal, options);
}

Picture draw_quadtree(const VolumeView& volume, const QuadtreeOptions& limits,
                      const DrawOptions& options) {
  return draw_quadtree(volume.internal, limits, options);
}

Picture draw_path(const VolumeView& volume, const VolumeEnd& start, const VolumeEnd& goal,
                  const VolumePath& path, const DrawOptions& options) {
  const detail::Extent extent = detail::extent_of(volume.internal);
  return draw_path(volume.internal, VolumeAccess::stacked(start, extent, "the start"),
                   VolumeAccess::stacked(goal, extent, "the goal"),
                   VolumeAccess::stacked(path, extent), options);
}

Picture draw_routes(const VolumeView& volume, const VolumeRoutes& routes,
                    const DrawOptions& options) {
  return draw_routes(volume.internal,
                     VolumeAccess::stacked(routes, detail::extent_of(volume.internal)), options);
}

}  // namespace bitgrid
