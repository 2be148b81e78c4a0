// Files and pictures of volumes, in bitgrid::io. Each call is like that of the same name in io.hpp
// or draw.hpp.
#pragma once

#include "bitgrid/draw.hpp"
#include "bitgrid/io.hpp"
#include "bitgrid/octree.hpp"
#include "bitgrid/volume_blobs.hpp"
#include "bitgrid/volume_paths.hpp"

namespace bitgrid {

/// A volume with its selection, its stored values and the size of its cells. Copies share them.
class VolumeMap {
 public:
  /// A TIFF whose pages are depth, a 3D .npy, or a stack or raw file as the options say. A large
  /// one is read again for each pass, as with MapFile. Throws InvalidArgument if it is flat.
  explicit VolumeMap(const std::filesystem::path& path, const ReadOptions& options = {});

  /// Like from_array(). Of the options, `transform`, `crs` and `valid` are not for volumes.
  explicit VolumeMap(const VolumeArray& array, const ArrayOptions& options = {});

  operator VolumeView() const { return view_; }

  [[nodiscard]] const MapDetails& details() const { return *view_.internal.internal.map; }

 private:
  VolumeView view_;
};

// These write .tif, as a stack that keeps the size of its cells, or .npy. Distances are
// float32 in a .tif, since ImageJ opens no float64.

void write(const std::filesystem::path& path, const VolumeView& volume,
           const Progress& progress = {});
void write_mask(const std::filesystem::path& path, const VolumeBlobs& blobs);
void write_labels(const std::filesystem::path& path, const VolumeBlobs& blobs);
void write_distances(const std::filesystem::path& path, std::span<const double> distances,
                     const VolumeView& volume);

void write_table(const std::filesystem::path& path, const VolumePath& found);
void write_table(const std::filesystem::path& path, const Octree& tree,
                 const Progress& progress = {});
void write_table(const std::filesystem::path& path, const VolumeRoutes& found);
void write_cut(const std::filesystem::path& path, const VolumeRoutes& found);

/// These three show the slices through the middle.
[[nodiscard]] Picture draw_grid(const VolumeView& volume, const DrawOptions& options = {});
[[nodiscard]] Picture draw_blobs(const VolumeBlobs& blobs, const DrawOptions& options = {});
[[nodiscard]] Picture draw_quadtree(const VolumeView& volume, const QuadtreeOptions& limits = {},
                                    const DrawOptions& options = {});

/// These two show it from three sides, as if it were made of glass.
[[nodiscard]] Picture draw_path(const VolumeView& volume, const VolumeEnd& start,
                                const VolumeEnd& goal, const VolumePath& path,
                                const DrawOptions& options = {});
[[nodiscard]] Picture draw_routes(const VolumeView& volume, const VolumeRoutes& routes,
                                  const DrawOptions& options = {});

}  // namespace bitgrid
