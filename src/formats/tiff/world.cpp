// A TIFF's place in the world: GeoTIFF's tags, GDAL's nodata, and OME's and ImageJ's cell size.
#include <cfloat>
#include <cmath>
#include <map>
#include <pugixml.hpp>

#include "bitgrid/detail/text.hpp"
#include "formats/tiff/handle.hpp"

namespace bitgrid::io {
namespace {

enum Tag : std::uint32_t {
  pixel_scale = 33550,
  tie_points = 33922,
  transformation = 34264,
  key_directory = 34735,
  double_parameters = 34736,
  text_parameters = 34737,
  gdal_nodata = 42113
};

enum Key {
  model_type = 1024,
  raster_type = 1025,
  geographic_system = 2048,
  projected_system = 3072,
  linear_unit = 3076
};

int key_in(const std::vector<std::uint16_t>& keys, Key key) {
  for (std::size_t i = 4; i + 3 < keys.size(); i += 4) {
    if (keys[i] == key && keys[i + 1] == 0) return keys[i + 3];
  }
  return 0;
}

// Some rasters give the place of a cell's centre, not of its corner.
std::array<double, 6> shifted(std::array<double, 6> terms, const GeoTags& tags, double cells) {
  if (key_in(tags.keys, raster_type) != 2) return terms;
  terms[2] += cells * (terms[0] + terms[1]);
  terms[5] += cells * (terms[3] + terms[4]);
  return terms;
}

std::optional<Transform> placement(const TiffHandle& tiff, std::optional<double> nodata) {
  const auto scale = tiff.list<double>(pixel_scale, TIFF_DOUBLE);
  const auto tie = tiff.list<double>(tie_points, TIFF_DOUBLE);
  const auto matrix = tiff.list<double>(transformation, TIFF_DOUBLE);
  Transform transform{.placed = true};
  if (matrix.size() == 16) {
    transform.coefficients = {matrix[0], matrix[1], matrix[3], matrix[4], matrix[5], matrix[7]};
  } else if (scale.size() >= 2 && tie.size() >= 6) {
    transform.coefficients = {scale[0], 0,         tie[3] - tie[0] * scale[0],
                              0,        -scale[1], tie[4] + tie[1] * scale[1]};
  } else {
    return {};
  }
  const GeoTags& tags = transform.geo_tags.emplace(GeoTags{
      tiff.list<std::uint16_t>(key_directory, TIFF_SHORT),
      tiff.list<double>(double_parameters, TIFF_DOUBLE), tiff.text(text_parameters), nodata});
  transform.coefficients = shifted(transform.coefficients, tags, -0.5);
  const int model = key_in(tags.keys, model_type);
  transform.degrees = model == 2 || (model == 0 && key_in(tags.keys, geographic_system) != 0 &&
                                     key_in(tags.keys, projected_system) == 0);
  const int unit = key_in(tags.keys, linear_unit);
  if (unit >= 9001 && unit <= 9003) transform.unit = std::array{"m", "ft", "US ft"}[unit - 9001];
  if (transform.degrees) transform.unit = "degrees";
  return transform;
}

// What lies between `key` and the next `stop`.
std::string_view after(std::string_view text, std::string_view key, char stop) {
  const std::size_t at = text.find(key);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + key.size());
  return text.substr(0, text.find(stop));
}

std::string unit_named(std::string_view name) {
  for (const std::string_view micron : {"micron", "microns", "um", "\\u00B5m", "\xB5m"}) {
    if (name == micron) return "µm";
  }
  return valid_utf8(name);
}

// How many of X's unit there are in Y's; NaN if that is not known.
double x_units_in(std::string_view y_unit, const std::string& x_unit) {
  const std::map<std::string, double> metres{{"pm", 1e-12}, {"nm", 1e-9}, {"µm", 1e-6},
                                             {"mm", 1e-3},  {"cm", 1e-2}, {"m", 1}};
  const std::string unit = unit_named(y_unit);
  if (y_unit.empty() || unit == x_unit) return 1;
  return metres.contains(unit) && metres.contains(x_unit) ? metres.at(unit) / metres.at(x_unit)
                                                          : NAN;
}

std::optional<Transform> ome_cell_size(std::string_view description, std::vector<Message>& notes) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      description.data(), description.size(), pugi::parse_default, pugi::encoding_utf8);
  const pugi::xml_node pixels = document.find_node(
      [](const pugi::xml_node& node) { return !node.attribute("PhysicalSizeX").empty(); });
  if (!parsed && pixels.empty() && description.find("PhysicalSizeX") != std::string_view::npos) {
    notes.emplace_back(
        fmt::format("its OME description is not valid XML at byte {}, so its cell size is ignored",
                    parsed.offset));
  }
  const auto width = number_in(pixels.attribute("PhysicalSizeX").value());
  if (!width) return {};
  const auto unit_of = [&](const char* attribute) {
    const std::string_view name = pixels.attribute(attribute).value();
    return name.empty() ? "µm" : unit_named(name);
  };
  const std::string unit = unit_of("PhysicalSizeXUnit");
  const auto height = number_in(pixels.attribute("PhysicalSizeY").value());
  const double down = height ? *height * x_units_in(unit_of("PhysicalSizeYUnit"), unit) : *width;
  return Transform{.coefficients = {*width, 0, 0, 0, down, 0}, .unit = unit};
}

std::optional<Transform> imagej_cell_size(const TiffHandle& tiff, std::string_view description) {
  const std::string_view unit = after(description, "\nunit=", '\n');
  if (!description.starts_with("ImageJ=") || unit.empty() || unit.starts_with("pixel")) return {};
  // libtiff rounds the resolution to a float, which has seven good digits.
  const auto size = [&](std::uint32_t tag) {
    return number_in(fmt::format("{:.7g}", 1.0 / tiff.get<float>(tag))).value_or(0);
  };
  return Transform{
      .coefficients = {size(TIFFTAG_XRESOLUTION), 0, 0, 0,
                       size(TIFFTAG_YRESOLUTION) *
                           x_units_in(after(description, "\nyunit=", '\n'), unit_named(unit)),
                       0},
      .unit = unit_named(unit)};
}

void describe_tags(TIFF* tiff) {
  const auto field = [](Tag tag, TIFFDataType type) {
    return TIFFFieldInfo{tag,
                         TIFF_VARIABLE,
                         TIFF_VARIABLE,
                         type,
                         FIELD_CUSTOM,
                         1,
                         static_cast<unsigned char>(type != TIFF_ASCII),
                         const_cast<char*>("GeoTIFF")};
  };
  const std::array fields{field(pixel_scale, TIFF_DOUBLE),       field(tie_points, TIFF_DOUBLE),
                          field(transformation, TIFF_DOUBLE),    field(key_directory, TIFF_SHORT),
                          field(double_parameters, TIFF_DOUBLE), field(text_parameters, TIFF_ASCII),
                          field(gdal_nodata, TIFF_ASCII)};
  TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
}

}  // namespace

void read_world_tags(const TiffHandle& tiff, std::string_view description, Layout& layout) {
  layout.nodata = number_in(trimmed(tiff.text(gdal_nodata)));
  // The largest float is a usual nodata, and is often written with too few digits.
  if (layout.nodata && layout.type == ValueType::float32 &&
      std::abs(std::abs(*layout.nodata) / FLT_MAX - 1) < 1e-4) {
    layout.nodata = std::copysign(FLT_MAX, *layout.nodata);
  }
  layout.transform = placement(tiff, layout.nodata);
  if (layout.transform || !tiff.list<std::uint16_t>(key_directory, TIFF_SHORT).empty()) {
    layout.format = "GeoTIFF";
    layout.content = Content::classes;
  }
  // ImageJ gives a large stack one directory, for its first image.
  if (description.starts_with("ImageJ="))
    layout.pages =
        std::max(layout.pages, integer_in(after(description, "\nimages=", '\n')).value_or(1));
  if (!layout.transform) layout.transform = ome_cell_size(description, layout.notes);
  if (!layout.transform) layout.transform = imagej_cell_size(tiff, description);
  if (!layout.transform) return;
  const auto [a, b, c, d, e, f] = layout.transform->coefficients;
  if (std::isfinite(a + b + c + d + e + f) && a * e != b * d) return;
  layout.transform.reset();
  layout.notes.emplace_back("its cell size is zero or not a number, and is ignored");
}

void write_world_tags(TiffHandle& tiff, const Layout& layout) {
  describe_tags(tiff);
  const auto set = [&]<class T>(Tag tag, const std::vector<T>& values) {
    if (!values.empty()) TIFFSetField(tiff, tag, static_cast<int>(values.size()), values.data());
  };
  if (layout.nodata) TIFFSetField(tiff, gdal_nodata, fmt::format("{}", *layout.nodata).c_str());
  if (!layout.transform) return;
  const Transform& transform = *layout.transform;
  if (!transform.placed) {
    const std::string unit =
        transform.unit.empty() ? "unit" : (transform.unit == "µm" ? "micron" : transform.unit);
    TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION,
                 fmt::format("ImageJ=1.11a\nunit={}\n", unit).c_str());
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 1 / transform.cell_width());
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 1 / transform.cell_height());
    return;
  }
  const GeoTags tags = transform.geo_tags.value_or(GeoTags());
  const auto [a, b, c, d, e, f] = shifted(transform.coefficients, tags, 0.5);
  if (b == 0 && d == 0 && a > 0 && e < 0) {
    set(pixel_scale, std::vector<double>{a, -e, 0});
    set(tie_points, std::vector<double>{0, 0, 0, c, f, 0});
  } else {
    set(transformation, std::vector<double>{a, b, 0, c, d, e, 0, f, 0, 0, 0, 0, 0, 0, 0, 1});
  }
  set(key_directory, tags.keys);
  set(double_parameters, tags.doubles);
  if (!tags.text.empty()) TIFFSetField(tiff, text_parameters, tags.text.c_str());
}

}  // namespace bitgrid::io
