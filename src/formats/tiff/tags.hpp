// What GeoTIFF, OME, tifffile and ImageJ add to a TIFF.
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

class TifffileDescription {
 public:
  /// It is empty unless the text is tifffile's JSON, and its shape ends as the first page's.
  TifffileDescription(std::string_view text, const TiffHandle& first);

  /// A truncated stack has a directory only for its first image.
  [[nodiscard]] std::int64_t images() const { return is_truncated_ ? pages_ : 1; }
  void add_to(Layout& layout) const;

  /// If it describes several pages.
  void add_axes(Pages& pages) const;

 private:
  std::vector<std::int64_t> shape_;
  std::string names_;
  std::size_t paged_axes_ = 0;  // The first so many.
  std::int64_t pages_ = 1;
  bool is_truncated_ = false;
};

/// ImageJ reads these from the first directory, for every page.
class ImageJTags {
 public:
  explicit ImageJTags(const TiffHandle& first);

  /// A large stack has a directory only for its first image.
  [[nodiscard]] std::int64_t images() const;
  void add_to(Layout& layout) const;

  /// False if the description is not ImageJ's.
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
