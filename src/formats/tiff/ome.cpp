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
  // SizeC counts the samples of all pages, such as 3 for one of RGB.
  const std::vector<pugi::xml_node> listed = children_named(pixels, "Channel");
  const double samples = listed.empty() ? 1 : listed[0].attribute("SamplesPerPixel").as_double();
  const double channels =
      std::max(static_cast<double>(listed.size()), samples >= 1 ? size("SizeC") / samples : 0);
  return size("SizeZ") * size("SizeT") * channels;
}

bool is_in_file(const pugi::xml_node& data, std::string_view file) {
  const std::vector<pugi::xml_node> names = children_named(data, "UUID");
  return names.empty() || file.empty() || trimmed(names[0].child_value()) == file;
}

pugi::xml_node pixels_at(const pugi::xml_node& root, const std::vector<pugi::xml_node>& all,
                         double directory) {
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

// Each <TiffData> gives some directories to the places from its own on. -1 is left for the others.
std::vector<std::int64_t> places_of(const pugi::xml_node& pixels, std::string_view file,
                                    const Pages& pages) {
  const PageAxes& axes = pages.axes;
  const std::int64_t count = axes.planes * axes.times * axes.channels;
  const std::vector<pugi::xml_node> blocks = children_named(pixels, "TiffData");
  std::vector<std::int64_t> places(blocks.empty() ? 0 : count, -1);
  for (const pugi::xml_node& data : blocks) {
    const auto number = [&](const char* name, std::int64_t usual = 0) {
      return std::clamp<std::int64_t>(data.attribute(name).as_llong(usual), 0, pages.count);
    };
    const std::int64_t first = axes.place_of(number("FirstZ"), number("FirstT"), number("FirstC"));
    const std::int64_t directory = number("IFD");
    const std::int64_t length =
        std::min({number("PlaneCount", data.attribute("IFD").empty() ? count : 1), count - first,
                  pages.count - directory});
    for (std::int64_t i = 0; i < length && is_in_file(data, file); ++i)
      places[first + i] = directory + i;
  }
  return places;
}

}  // namespace

OmeDescription::OmeDescription(std::string_view text) {
  const pugi::xml_parse_result parsed =
      document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  const pugi::xml_node root = document_.document_element();
  for (const pugi::xml_node& image : children_named(root, "Image"))
    std::ranges::copy(children_named(image, "Pixels"), std::back_inserter(images_));
  if (!parsed && images_.empty() && text.find("PhysicalSize") != std::string_view::npos) {
    notes_.emplace_back(
        fmt::format("its OME description is not valid XML at byte {}, so its cell size is ignored",
                    parsed.offset));
  }
  for (const pugi::xml_node& pointer : children_named(root, "BinaryOnly")) {
    notes_.emplace_back(
        fmt::format("its OME description, with any cell size, is in {}, which is not read",
                    in_quotes(pointer.attribute("MetadataFile").value())));
  }
}

bool OmeDescription::add_axes(Pages& pages) const {
  const pugi::xml_node root = document_.document_element();
  if (!children_named(root, "BinaryOnly").empty())
    pages.not_a_series = "what they stand for is in another file";
  const pugi::xml_node pixels = pixels_at(root, images_, 0);
  if (pixels.empty()) return false;
  const double planes = planes_of(pixels);
  const auto size = [&](const char* axis) { return pixels.attribute(axis).as_llong(1); };
  if (!(planes >= 1 && planes <= static_cast<double>(pages.count)) || size("SizeZ") < 1 ||
      size("SizeT") < 1) {
    pages.not_a_series =
        fmt::format("its OME description has {}, some perhaps in other files", planes);
    return true;
  }
  PageAxes& axes = pages.axes;
  axes = {size("SizeZ"), size("SizeT")};
  axes.channels = std::max<std::int64_t>(std::llround(planes) / axes.planes / axes.times, 1);
  const std::string_view order = pixels.attribute("DimensionOrder").value();
  if (std::ranges::is_permutation(order, std::string_view("XYZTC")))
    axes.order.assign(order.rbegin(), order.rend());
  pages.places = places_of(pixels, root.attribute("UUID").value(), pages);
  if (std::ranges::count(pages.places, -1) != 0) {
    pages.not_a_series = "its OME description leaves out some planes, or puts them in other files";
  } else if (planes == 1 && pages.count > 1) {
    pages.not_a_series = "its OME description does not make them one image";
  } else if (images_.size() > 1 && planes < static_cast<double>(pages.count)) {
    pages.series_notes.push_back(
        {fmt::format("it has {} images, of which the first is read; the others can be read with ",
                     images_.size()),
         Option{"page"}});
  }
  return true;
}

void OmeDescription::add_to(Layout& layout, std::int64_t directory) const {
  const pugi::xml_node pixels =
      pixels_at(document_.document_element(), images_, static_cast<double>(directory));
  layout.notes.insert(layout.notes.end(), notes_.begin(), notes_.end());
  std::optional<Length> width = length_along(pixels, "PhysicalSizeX");
  std::optional<Length> height = length_along(pixels, "PhysicalSizeY");
  if (!width) width = height;
  if (!height) height = width;
  if (!width || !height) return;
  const double down = height->size * units_in(height->unit, width->unit).value_or(NAN);
  layout.transform = {.coefficients = {width->size, 0, 0, 0, down, 0}, .unit = width->unit};
  if (const std::optional<Length> depth = length_along(pixels, "PhysicalSizeZ"))
    layout.transform->cell_depth = depth->size * units_in(depth->unit, width->unit).value_or(0);
}

}  // namespace bitgrid::io
