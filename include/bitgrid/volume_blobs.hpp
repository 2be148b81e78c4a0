// The blobs of a volume. Each call is like that of the same name in blobs.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bitgrid/blobs.hpp"
#include "bitgrid/volume.hpp"

namespace bitgrid {

/// Like BlobOptions.
struct VolumeBlobOptions {
  Connectivity connectivity = Connectivity::twenty_six;
  By by = By::selection;
  Wrap wrap{};
  bool fill_holes = false;
  std::vector<VolumeEnd> touching{};
  bool clear_border = false;
  std::optional<std::int64_t> min_volume{};
  std::optional<std::int64_t> max_volume{};
  /// These two need a volume with a Transform.
  std::optional<double> world_min_volume{};
  std::optional<double> world_max_volume{};
  std::optional<std::int64_t> largest{};
  int threads = 0;  ///< 0 means all.
  Progress progress{};
  bool split = false;
  std::optional<double> split_depth{};
};

struct VolumeIntensity {
  std::string name;
  VolumeView image;
};

/// Like Measurements.
struct VolumeMeasurements {
  std::vector<Feature> features{};
  std::vector<VolumeIntensity> intensities{};
  std::optional<VolumeView> within{};
};

/// Like Blobs. Memory grows with the size of a plane and the number of blobs.
class VolumeBlobs {
 public:
  explicit VolumeBlobs(const VolumeView& volume, const VolumeBlobOptions& options = {});

  [[nodiscard]] std::int64_t count() const { return internal.count(); }
  /// Cells in all kept blobs.
  [[nodiscard]] std::int64_t volume() const { return internal.area(); }
  [[nodiscard]] std::int64_t largest_volume() const { return internal.largest_area(); }
  /// volume() over the cells that are not nodata; NaN if there are none.
  [[nodiscard]] double fraction() const { return internal.fraction(); }
  /// Their `area` counts cells.
  [[nodiscard]] std::vector<ClassTotal> classes() const { return internal.classes(); }

  /// Cells in the kept blob that holds `cell`, or 0. Reads the volume again.
  [[nodiscard]] std::int64_t volume_at(Voxel cell) const;

  [[nodiscard]] BlobTable table(const VolumeMeasurements& measurements = {}) const;

  Blobs internal;  ///< Not promised.
};

namespace detail {

/// The same options for the volume's stacked rows.
[[nodiscard]] BlobOptions stacked(const VolumeBlobOptions& options, const Extent& extent);

/// Puts the limits on volumes in place of those on areas. Throws InvalidArgument if any that are
/// given are of the wrong kind for the grid.
void take_limits(BlobOptions& options, const VolumeBlobOptions& limits, const Extent& extent);

}  // namespace detail

/// Writes every cell's label into planes × rows × cols integers, and returns the number of blobs.
template <class Label>
std::int64_t label(const VolumeView& volume, std::span<Label> out,
                   const VolumeBlobOptions& options = {}) {
  return label(volume.internal, out, detail::stacked(options, detail::extent_of(volume.internal)));
}

/// Every cell's label, plane after plane, in a new array.
template <class Label = std::int32_t>
[[nodiscard]] Labels<Label> label(const VolumeView& volume, const VolumeBlobOptions& options = {}) {
  return label<Label>(volume.internal,
                      detail::stacked(options, detail::extent_of(volume.internal)));
}

[[nodiscard]] BlobTable measure(const VolumeView& volume, const VolumeBlobOptions& options = {},
                                const VolumeMeasurements& measurements = {});

[[nodiscard]] std::int64_t count_blobs(const VolumeView& volume,
                                       const VolumeBlobOptions& options = {});

[[nodiscard]] Volume filter_blobs(const VolumeView& volume, const VolumeBlobOptions& options = {});

}  // namespace bitgrid
