// Between volumes and the stacked grids that the engine takes them as.
#pragma once

#include <string_view>
#include <utility>

#include "bitgrid/volume.hpp"

namespace bitgrid {

struct VolumeAccess {
  /// The numbers as stacked rows.
  static ArrayView stacked(const VolumeArray& array);

  /// Throws InvalidArgument, naming it as `what`, for a cell outside.
  static End stacked(const VolumeEnd& end, const detail::Extent& extent, std::string_view what);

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
