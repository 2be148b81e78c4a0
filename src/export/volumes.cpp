#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/detail/tables.hpp"
#include "bitgrid/volume_io.hpp"

namespace bitgrid {

void write(const std::filesystem::path& path, const VolumeView& volume, const Progress& progress) {
  write(path, volume.internal, progress);
}

void write_mask(const std::filesystem::path& path, const VolumeBlobs& blobs) {
  write_mask(path, blobs.internal);
}

void write_labels(const std::filesystem::path& path, const VolumeBlobs& blobs) {
  write_labels(path, blobs.internal);
}

void write_distances(const std::filesystem::path& path, std::span<const double> distances,
                     const VolumeView& volume) {
  write_distances(path, distances, volume.internal);
}

void write_table(const std::filesystem::path& path, const VolumePath& found) {
  io::write_path(path, VolumeAccess::stacked(found, io::any_volume), io::any_volume, nullptr);
}

void write_table(const std::filesystem::path& path, const Octree& tree, const Progress& progress) {
  write_table(path, tree.internal, progress);
}

void write_table(const std::filesystem::path& path, const VolumeRoutes& found) {
  io::write_routes(path, VolumeAccess::stacked(found, io::any_volume), io::any_volume);
}

void write_cut(const std::filesystem::path& path, const VolumeRoutes& found) {
  io::write_cut(path, VolumeAccess::stacked(found, io::any_volume), io::any_volume);
}

}  // namespace bitgrid
