// GDAL's own XML: <PAMDataset> in a .aux.xml file, and <GDALMetadata> in a tag of a TIFF.
#include <cmath>
#include <pugixml.hpp>

#include "formats/geo/metadata.hpp"

namespace bitgrid::io {
namespace {

// Parted by commas or spaces. What is no number is NaN.
std::vector<double> list_of_numbers(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::vector<double> numbers;
  for (const std::string_view word : words_of(text))
    numbers.push_back(number_in(word).value_or(NAN));
  return numbers;
}

void take_number(const pugi::xml_node& node, double& number) {
  number = number_in(trimmed(node.child_value())).value_or(number);
}

// One colour, with a value for each channel, is nodata. It goes before a channel's own value.
void take_nodata_colour(const pugi::xml_node& node, Layout& layout) {
  const std::vector<double> colour = list_of_numbers(node.child_value());
  if (std::ssize(colour) != layout.channels || layout.channels == 1) return;
  layout.transparent = colour;
  layout.clear_is_nodata = true;
  layout.nodata.reset();
}

void take_tag(const pugi::xml_node& root, std::int64_t channel, Layout& layout) {
  for (const pugi::xml_node& item : root.children("Item")) {
    const std::string_view role = item.attribute("role").value();
    if (item.attribute("sample").as_llong(-1) != channel) continue;
    if (role == "scale") take_number(item, layout.metadata.scale);
    if (role == "offset") take_number(item, layout.metadata.offset);
  }
  take_nodata_colour(root.find_child_by_attribute("Item", "name", "NODATA_VALUES"), layout);
}

void take_place(const pugi::xml_node& root, Layout& layout) {
  // ArcGIS has a part of its own.
  const pugi::xml_node esri =
      root.find_child_by_attribute("Metadata", "domain", "xml:ESRI").child("GeodataXform");
  for (const pugi::xml_node& system :
       {esri.child("SpatialReference").child("WKT"), root.child("SRS")}) {
    if (const std::string_view text = trimmed(system.child_value()); !text.empty())
      layout.metadata.system = text;
  }
  if (const std::vector<double> t = list_of_numbers(root.child_value("GeoTransform"));
      t.size() == 6) {
    layout.transform = {.coefficients = {t[1], t[2], t[0], t[4], t[5], t[3]}, .placed = true};
  } else if (!root.child("GCPList").child("GCP").empty() ||
             !esri.child("SourceGCPs").first_child().empty()) {
    layout.transform.reset();
    layout.metadata.has_control_points = true;
  }
}

void take_dataset(const pugi::xml_node& root, std::int64_t channel, Layout& layout) {
  take_place(root, layout);
  const pugi::xml_node band =
      root.find_child_by_attribute("PAMRasterBand", "band", std::to_string(channel + 1).c_str());
  set_nodata(layout, band.child_value("NoDataValue"));
  take_number(band.child("Scale"), layout.metadata.scale);
  take_number(band.child("Offset"), layout.metadata.offset);
  for (const pugi::xml_node& items : root.children("Metadata"))
    take_nodata_colour(items.find_child_by_attribute("MDI", "key", "NODATA_VALUES"), layout);
}

}  // namespace

bool read_gdal_xml(std::string_view xml, const ReadOptions& options, Layout& layout) {
  pugi::xml_document document;
  if (!document.load_buffer(xml.data(), xml.size())) return false;
  const std::int64_t channel =
      std::clamp<std::int64_t>(options.channel.value_or(0), 0, layout.channels);
  take_tag(document.child("GDALMetadata"), channel, layout);
  take_dataset(document.child("PAMDataset"), channel, layout);
  return true;
}

}  // namespace bitgrid::io
