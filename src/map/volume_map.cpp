#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/error.hpp"
#include "bitgrid/volume_io.hpp"

namespace bitgrid {
namespace {

VolumeView volume_in(const std::filesystem::path& path, ReadOptions options) {
  options.internal.dimensions = detail::Dimensions::three;
  const GridView view = MapFile(path, options);
  if (view.internal.volume) return VolumeAccess::view_of(*view.internal.volume, view);
  throw InvalidArgument(
      detail::Message("it is a 2D grid, but a volume is needed").about(path.string()));
}

VolumeView volume_of(const VolumeArray& array, const ArrayOptions& options) {
  const auto extent = detail::Extent::of_volume(array.planes, array.rows, array.cols);
  return VolumeAccess::view_of(extent,
                               io::map_of_array(VolumeAccess::stacked(array), extent, options));
}

}  // namespace

VolumeMap::VolumeMap(const std::filesystem::path& path, const ReadOptions& options)
    : view_(volume_in(path, options)) {}

VolumeMap::VolumeMap(const VolumeArray& array, const ArrayOptions& options)
    : view_(volume_of(array, options)) {}

}  // namespace bitgrid
