// What GeoTIFF, OME and ImageJ add to a TIFF.
#pragma once

#include <map>
#include <pugixml.hpp>

#include "formats/stack/pages.hpp"
#include "formats/tiff/handle.hpp"

namespace bitgrid::io {

/// Adds the page's place, keys and nodata.
void read_geo_tags(const TiffHandle& tiff, const ReadOptions& options, Layout& layout);
void write_geo_tags(TiffHandle& tiff, const Layout& layout);

class OmeDescription {
 public:
  explicit OmeDescription(std::string_view text);

  /// Adds the cell size of the image that holds this directory, counted from 0.
  void add_to(Layout& layout, std::int64_t directory) const;

  /// Gives the pages the axes of the first image. False if it describes none.
  bool add_axes(Pages& pages) const;

 private:
  pugi::xml_document document_;
  std::vector<pugi::xml_node> images_;  // The <Pixels> of each.
  std::vector<Message> notes_;
};

/// Gives the pages the axes that tifffile notes as JSON. False if the description is not that.
bool add_tifffile_axes(std::string_view description, Pages& pages);

/// ImageJ reads these from the first directory, for every page.
class ImageJTags {
 public:
  explicit ImageJTags(const TiffHandle& first);

  /// A large stack has a directory only for its first image.
  [[nodiscard]] std::int64_t images() const;
  void add_to(Layout& layout) const;

  /// False unless its channels, slices and frames make up the pages.
  bool add_axes(Pages& pages) const;

 private:
  [[nodiscard]] std::string property(const std::string& key) const;
  [[nodiscard]] std::optional<Transform> cell_size() const;

  std::map<std::string, std::string> properties_;
  float across_, down_;  // Cells in a unit; 0 if not given.
  int resolution_unit_;
};

/// The cell size and the planes, where there are any.
void write_imagej_tags(TiffHandle& tiff, const Layout& layout);

}  // namespace bitgrid::io
