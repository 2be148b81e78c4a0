#include <cmath>

#include "bitgrid/detail/value_types.hpp"
#include "formats/geo/keys.hpp"
#include "formats/geo/metadata.hpp"
#include "formats/tiff/tags.hpp"

namespace bitgrid::io {
namespace {

enum Tag : std::uint32_t {
  pixel_scale = 33550,
  tie_points = 33922,
  transformation = 34264,
  key_directory = 34735,
  double_parameters = 34736,
  text_parameters = 34737,
  gdal_metadata = 42112,
  gdal_nodata = 42113,
  camera_model = 50844
};

std::array<double, 6> shifted(std::array<double, 6> terms, const GeoTags& tags, double cells) {
  if (!places_centres(tags)) return terms;
  terms[2] += cells * (terms[0] + terms[1]);
  terms[5] += cells * (terms[3] + terms[4]);
  return terms;
}

std::optional<std::array<double, 6>> placement(const TiffHandle& tiff) {
  const auto scale = tiff.list<double>(pixel_scale, TIFF_DOUBLE);
  const auto tie = tiff.list<double>(tie_points, TIFF_DOUBLE);
  const auto matrix = tiff.list<double>(transformation, TIFF_DOUBLE);
  const bool scaled = scale.size() >= 2 && tie.size() >= 6;
  if (matrix.size() == 16 && (!scaled || scale[0] * scale[1] == 0))
    return {{matrix[0], matrix[1], matrix[3], matrix[4], matrix[5], matrix[7]}};
  if (!scaled) return {};
  // Like GDAL, this takes a negative height for a writer's slip, with north still up.
  const double height = std::abs(scale[1]);
  return {{scale[0], 0, tie[3] - tie[0] * scale[0], 0, -height, tie[4] + tie[1] * height}};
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

void read_geo_tags(const TiffHandle& tiff, const ReadOptions& options, Layout& layout) {
  set_nodata(layout, tiff.text(gdal_nodata));
  read_gdal_xml(tiff.text(gdal_metadata), options, layout);
  const GeoTags tags{tiff.list<std::uint16_t>(key_directory, TIFF_SHORT),
                     tiff.list<double>(double_parameters, TIFF_DOUBLE), tiff.text(text_parameters)};
  if (!tags.keys.empty()) layout.metadata.keys = tags;
  if (const auto terms = placement(tiff))
    layout.transform = {.coefficients = shifted(*terms, tags, -0.5), .placed = true};
  layout.metadata.has_control_points = !tiff.list<double>(tie_points, TIFF_DOUBLE).empty() ||
                                       !tiff.list<double>(camera_model, TIFF_DOUBLE).empty();
  if (!layout.transform && tags.keys.empty()) return;
  layout.format = "GeoTIFF";
  layout.content = Content::classes;
}

void write_geo_tags(TiffHandle& tiff, const Layout& layout) {
  describe_tags(tiff);
  const auto set = [&]<class T>(Tag tag, const std::vector<T>& values) {
    if (!values.empty()) TIFFSetField(tiff, tag, static_cast<int>(values.size()), values.data());
  };
  if (const std::optional<Number> nodata = layout.nodata) {
    const bool whole = !is_float(layout.type) && *nodata == std::trunc(*nodata);
    const std::string text =
        whole ? fmt::format("{:.0f}", *nodata) : fmt::format("{}", static_cast<double>(*nodata));
    TIFFSetField(tiff, gdal_nodata, text.c_str());
  }
  if (!layout.transform || !layout.transform->placed) return;
  const GeoTags tags = layout.transform->geo_tags.value_or(GeoTags());
  const auto [a, b, c, d, e, f] = shifted(layout.transform->coefficients, tags, 0.5);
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
