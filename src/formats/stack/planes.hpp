// Rasters as the planes of one volume.
#pragma once

#include <functional>
#include <string>

#include "formats/raster.hpp"

namespace bitgrid::io {

struct PlaneList {
  std::string name;  ///< Of the whole, for messages.
  std::int64_t count;
  std::function<RasterPtr(std::int64_t plane)> open;
  std::function<std::string(std::int64_t plane)> name_of;
  Message advice{};  ///< For when they differ.
};

/// One plane is open at a time. Reading throws FileError at one that is unlike the first.
RasterPtr stacked(PlaneList planes, const ReadOptions& options);

/// Gives a volume's cells a depth if they have a size, and takes it from those of a flat grid.
void settle_depth(Layout& layout, bool size_is_given);

}  // namespace bitgrid::io
