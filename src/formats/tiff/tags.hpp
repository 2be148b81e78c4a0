// What GeoTIFF, OME and ImageJ add to a TIFF.
#pragma once

#include <map>

#include "formats/tiff/handle.hpp"

namespace bitgrid::io {

/// Adds the page's place, keys and nodata.
void read_geo_tags(const TiffHandle& tiff, const ReadOptions& options, Layout& layout);
void write_geo_tags(TiffHandle& tiff, const Layout& layout);

/// Adds the cell size of the image that holds this directory, counted from 0.
void read_ome_description(std::string_view description, std::int64_t directory, Layout& layout);

/// ImageJ reads these from the first directory, for every page.
class ImageJTags {
 public:
  explicit ImageJTags(const TiffHandle& first);

  /// A large stack has a directory only for its first image.
  [[nodiscard]] std::int64_t images() const;
  void add_to(Layout& layout) const;

 private:
  [[nodiscard]] std::string property(const std::string& key) const;
  [[nodiscard]] std::optional<Transform> cell_size() const;

  std::map<std::string, std::string> properties_;
  float across_, down_;  // Cells in a unit; 0 if not given.
  int resolution_unit_;
};

void write_imagej_cell_size(TiffHandle& tiff, const Transform& transform);

}  // namespace bitgrid::io
