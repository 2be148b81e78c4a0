// Between volumes and the stacked grids that the engine takes them as.
#pragma once

#include <string_view>
#include <utility>

#include "bitgrid/quadtree.hpp"
#include "bitgrid/volume.hpp"
#include "bitgrid/volume_paths.hpp"

namespace bitgrid {

struct QuadtreeAccess {
  /// That of the grid which was cut. In a volume, a leaf's row is stacked.
  static const detail::Extent& extent_of(const Quadtree& tree) { return tree.extent_; }
};

struct VolumeAccess {
  /// The numbers as stacked rows.
  static ArrayView stacked(const VolumeArray& array);

  /// Throws InvalidArgument, naming it as `what`, for a cell outside.
  static End stacked(const VolumeEnd& end, const detail::Extent& extent, std::string_view what);

  static std::vector<Voxel> voxels(std::span<const Cell> cells, const detail::Extent& extent) {
    std::vector<Voxel> all;
    all.reserve(cells.size());
    for (const Cell cell : cells) all.push_back(extent.voxel(cell));
    return all;
  }

  static std::vector<Cell> stacked(std::span<const Voxel> cells, const detail::Extent& extent) {
    std::vector<Cell> all;
    all.reserve(cells.size());
    for (const Voxel cell : cells) all.push_back(extent.stacked(cell));
    return all;
  }

  /// These two keep what tables and pictures show.
  static Path stacked(const VolumePath& path, const detail::Extent& extent) {
    Path flat{
        .found = path.found, .cells = stacked(path.cells, extent), .max_radius = path.max_radius};
    if (path.nearest_open) flat.nearest_open = extent.stacked(*path.nearest_open);
    if (path.gap) flat.gap = extent.stacked(*path.gap);
    return flat;
  }
  static Routes stacked(const VolumeRoutes& found, const detail::Extent& extent) {
    Routes flat{.cut = stacked(found.cut, extent), .throat = found.throat};
    for (const std::vector<Voxel>& route : found.routes)
      flat.routes.push_back(stacked(route, extent));
    return flat;
  }

  static VolumeView view_of(const detail::Extent& extent, GridView stacked) {
    return {extent, std::move(stacked)};
  }

  static Volume volume_of(const detail::Extent& extent, Grid stacked) {
    Volume volume;
    volume.extent_ = extent;
    volume.cells_ = std::move(stacked);
    return volume;
  }
};

}  // namespace bitgrid
