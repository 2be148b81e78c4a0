// OME's description lists images. Each has <Pixels> with its cell size, and in that, <TiffData>
// that says which directories of which file hold it.
#include <cmath>
#include <pugixml.hpp>

#include "bitgrid/detail/units.hpp"
#include "formats/tiff/tags.hpp"

namespace bitgrid::io {
namespace {

// With any prefix for a namespace.
std::vector<pugi::xml_node> children_named(const pugi::xml_node& parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node& child : parent.children()) {
    const std::string_view own = child.name();
    if (own.substr(own.find(':') + 1) == name) found.push_back(child);
  }
  return found;
}

double planes_of(const pugi::xml_node& pixels) {
  const auto size = [&](const char* axis) { return pixels.attribute(axis).as_double(1); };
  const auto channels = static_cast<double>(children_named(pixels, "Channel").size());
  return size("SizeZ") * size("SizeT") * (channels > 0 ? channels : size("SizeC"));
}

bool is_in_file(const pugi::xml_node& data, std::string_view file) {
  const std::vector<pugi::xml_node> names = children_named(data, "UUID");
  return names.empty() || file.empty() || trimmed(names[0].child_value()) == file;
}

pugi::xml_node pixels_at(const pugi::xml_node& root, double directory) {
  std::vector<pugi::xml_node> all;
  for (const pugi::xml_node& image : children_named(root, "Image"))
    std::ranges::copy(children_named(image, "Pixels"), std::back_inserter(all));
  if (all.size() == 1) return all[0];
  double next = 0;  // Images that name no directories are taken to follow each other.
  for (const pugi::xml_node& pixels : all) {
    const std::vector<pugi::xml_node> blocks = children_named(pixels, "TiffData");
    const double planes = planes_of(pixels);
    if (blocks.empty() && directory >= next && directory < next + planes) return pixels;
    for (const pugi::xml_node& data : blocks) {
      const double first = data.attribute("IFD").as_double(0);
      const double count =
          data.attribute("PlaneCount").as_double(data.attribute("IFD").empty() ? planes : 1);
      if (directory >= first && directory < first + count &&
          is_in_file(data, root.attribute("UUID").value()))
        return pixels;
    }
    next += planes;
  }
  return {};
}

struct Length {
  double size;
  std::string unit;
};

std::optional<Length> length_along(const pugi::xml_node& pixels, const std::string& attribute) {
  const auto size = number_in(trimmed(pixels.attribute(attribute.c_str()).value()));
  const std::string_view unit = pixels.attribute((attribute + "Unit").c_str()).value();
  if (!size || unit == "pixel" || unit == "reference frame") return {};
  return Length{*size, unit.empty() ? "µm" : unit_named(unit)};
}

}  // namespace

void read_ome_description(std::string_view description, std::int64_t directory, Layout& layout) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      description.data(), description.size(), pugi::parse_default, pugi::encoding_utf8);
  const pugi::xml_node root = document.document_element();
  const pugi::xml_node pixels = pixels_at(root, static_cast<double>(directory));
  if (!parsed && pixels.empty() && description.find("PhysicalSize") != std::string_view::npos) {
    layout.notes.emplace_back(
        fmt::format("its OME description is not valid XML at byte {}, so its cell size is ignored",
                    parsed.offset));
  }
  for (const pugi::xml_node& pointer : children_named(root, "BinaryOnly")) {
    layout.notes.emplace_back(
        fmt::format("its OME description, with any cell size, is in {}, which is not read",
                    in_quotes(pointer.attribute("MetadataFile").value())));
  }
  std::optional<Length> width = length_along(pixels, "PhysicalSizeX");
  std::optional<Length> height = length_along(pixels, "PhysicalSizeY");
  if (!width) width = height;
  if (!height) height = width;
  if (!width || !height) return;
  const double down = height->size * units_in(height->unit, width->unit).value_or(NAN);
  layout.transform = {.coefficients = {width->size, 0, 0, 0, down, 0}, .unit = width->unit};
}

}  // namespace bitgrid::io
