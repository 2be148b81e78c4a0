// What the front ends ask of the writers, beside the public calls.
#pragma once

#include "bitgrid/detail/formats.hpp"

namespace bitgrid::io {

/// Throws InvalidArgument if the grid is a volume, and the path's format holds none.
void check_volume_format(const std::filesystem::path& path, Written what, const GridView& grid);

/// Whether a mask of this name is written as text.
bool is_written_as_text(const std::filesystem::path& path);

/// Throws Overflow if the format cannot hold the blobs' labels.
void check_label_room(const std::filesystem::path& path, const Blobs& blobs);

/// What distance_transform() gave for this grid, as .npy or as a .tif that keeps the grid's place.
void write_distance_transform(const std::filesystem::path& path, std::span<const float> distances,
                              const GridView& grid);

inline const std::vector<std::string> outline_extensions{".geojson", ".json"};

/// Throws InvalidArgument if write_outlines() can be seen to fail for this grid's place.
void check_outline_place(const GridView& grid);

}  // namespace bitgrid::io
