// What a raster's tags and sidecars say of its place and its values, in GDAL's order of trust.
#pragma once

#include "formats/raster.hpp"

namespace bitgrid::io {

/// Takes the text of a nodata tag. One that is no number gets a note.
void set_nodata(Layout& layout, std::string_view text);

/// Takes what the XML of a .aux.xml file, or of GDAL's tag in a TIFF, says of one channel and of
/// the whole. Returns false if it is not XML.
bool read_gdal_xml(std::string_view xml, const ReadOptions& options, Layout& layout);

/// Takes what the files beside a raster say. One that cannot be read gets a note.
void read_sidecars(const std::filesystem::path& path, const ReadOptions& options, Raster& raster);

/// Those of them that exist.
std::vector<std::string> sidecars_of(const std::filesystem::path& path);

/// Gives the transform its system, unless a cell size will replace it, and adds notes on what is
/// not applied.
void settle(Layout& layout, bool size_is_given);

/// Whether cells have a size that is a number, and not zero.
bool has_area(const Transform& transform);

}  // namespace bitgrid::io
