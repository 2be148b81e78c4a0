#include "bitgrid/volume_blobs.hpp"

#include <fmt/format.h>

#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/error.hpp"
#include "grid/band_reader.hpp"

namespace bitgrid {
namespace {

BlobOptions options_in(const VolumeView& volume, const VolumeBlobOptions& options) {
  return detail::stacked(options, extent_of(volume.internal));
}

Measurements stacked_images(const VolumeMeasurements& wanted) {
  Measurements flat{wanted.features};
  for (const auto& [name, image] : wanted.intensities)
    flat.intensities.push_back({name, image.internal});
  if (wanted.within) flat.within = wanted.within->internal;
  return flat;
}

}  // namespace

void detail::take_limits(BlobOptions& options, const VolumeBlobOptions& limits,
                         const Extent& extent) {
  const auto take = [&](auto& area, const auto& volume, const std::string& name) {
    const Option of_areas{name + "_area"};
    const Option of_volumes{name + "_volume"};
    if (extent.is_volume && area)
      throw InvalidArgument(
          {of_areas, " is for 2D grids, but this is a volume; give ", of_volumes});
    if (!extent.is_volume && volume)
      throw InvalidArgument({of_volumes, " is for volumes, but this grid is 2D; give ", of_areas});
    if (extent.is_volume) area = volume;
  };
  take(options.min_area, limits.min_volume, "min");
  take(options.max_area, limits.max_volume, "max");
  take(options.world_min_area, limits.world_min_volume, "world_min");
  take(options.world_max_area, limits.world_max_volume, "world_max");
}

BlobOptions detail::stacked(const VolumeBlobOptions& options, const Extent& extent) {
  BlobOptions flat{.connectivity = options.connectivity,
                   .fill_holes = options.fill_holes,
                   .clear_border = options.clear_border,
                   .largest = options.largest,
                   .threads = options.threads,
                   .progress = options.progress,
                   .by = options.by,
                   .wrap = options.wrap,
                   .split = options.split,
                   .split_depth = options.split_depth};
  take_limits(flat, options, extent);
  for (const VolumeEnd& end : options.touching)
    flat.touching.push_back(VolumeAccess::stacked(end, extent, "the cell to touch,"));
  return flat;
}

VolumeBlobs::VolumeBlobs(const VolumeView& volume, const VolumeBlobOptions& options)
    : internal(volume.internal, options_in(volume, options)) {}

std::int64_t VolumeBlobs::volume_at(Voxel cell) const {
  return internal.area_at(extent_of(internal.grid()).stacked(cell));
}

BlobTable VolumeBlobs::table(const VolumeMeasurements& measurements) const {
  return internal.table(stacked_images(measurements));
}

BlobTable measure(const VolumeView& volume, const VolumeBlobOptions& options,
                  const VolumeMeasurements& measurements) {
  return measure(volume.internal, options_in(volume, options), stacked_images(measurements));
}

std::int64_t count_blobs(const VolumeView& volume, const VolumeBlobOptions& options) {
  return count_blobs(volume.internal, options_in(volume, options));
}

Volume filter_blobs(const VolumeView& volume, const VolumeBlobOptions& options) {
  return VolumeAccess::volume_of(extent_of(volume.internal),
                                 filter_blobs(volume.internal, options_in(volume, options)));
}

}  // namespace bitgrid
