#include "formats/geo/metadata.hpp"

#include <cfloat>
#include <cmath>

#include "bitgrid/detail/value_types.hpp"
#include "formats/geo/keys.hpp"

namespace bitgrid::io {
namespace {

void note_distortion(const Proj& proj, const PJ* system, const Transform& transform,
                     Layout& layout) {
  constexpr double tolerated = 1.05;
  const auto factors = proj.ground_factors(system, transform, {layout.rows, layout.cols});
  if (!factors || (factors->first * tolerated >= 1 && factors->second <= tolerated)) return;
  const std::string least = fmt::format("{:.3g}", factors->first);
  const std::string most = fmt::format("{:.3g}", factors->second);
  layout.notes.emplace_back(fmt::format(
      "its projection distorts area: on the ground, an area is {} times what the map gives",
      least == most ? least : least + " to " + most));
}

void settle_system(Transform& transform, Layout& layout) {
  const Metadata& said = layout.metadata;
  GeoTags& tags = transform.geo_tags.emplace(said.keys.value_or(GeoTags()));
  if (said.keys || !said.system.empty()) {
    // It keeps what it has looked up, which pays in a folder of tiles.
    thread_local const Proj proj;
    Proj::Object system = said.system.empty() ? nullptr : proj.system_from(said.system);
    if (system) {
      tags = keys_for(proj, system.get());
      if (tags.keys.empty())
        layout.notes.emplace_back(
            "a GeoTIFF cannot hold its coordinate system, so outputs have a place but no system");
    } else if (!said.system.empty()) {
      layout.notes.emplace_back(
          fmt::format("its coordinate system, {}, is not one that PROJ reads, and is ignored",
                      in_quotes(said.system)));
    }
    if (!system) system = system_from_keys(proj, tags, transform);
    if (system) {
      proj.describe(system.get(), transform);
      note_distortion(proj, system.get(), transform, layout);
    }
  }
  tags.nodata = layout.nodata;
}

// GDAL knows alpha only in bytes and 16 bits, and one transparent entry in a palette.
void settle_transparency(Layout& layout) {
  const auto is_clear = [](const Rgba& colour) { return colour[3] == 0; };
  if (layout.alpha >= 0 && !is_uint8_or_uint16(layout.type) && !layout.nodata) {
    layout.notes.emplace_back("its alpha band marks no nodata, since it is not of uint8 or uint16");
  } else if (layout.alpha >= 0 || !layout.transparent.empty() ||
             std::ranges::count_if(layout.palette, is_clear) == 1) {
    layout.clear_is_nodata = true;
  }
}

}  // namespace

bool has_area(const Transform& transform) {
  const auto [a, b, c, d, e, f] = transform.coefficients;
  return std::isfinite(a + b + c + d + e + f) && a * e != b * d;
}

void set_nodata(Layout& layout, std::string_view text) {
  if ((text = trimmed(text)).empty()) return;
  std::optional<Number> nodata = exact_number_in(text, true);
  // The largest float and double are usual here, and too few digits can round them out of range.
  const Number sign = text[0] == '-' ? -1 : 1;
  if (text.find("1.797") <= 1 && text.ends_with("308")) nodata = nodata.value_or(sign * DBL_MAX);
  if (!nodata) {
    layout.notes.emplace_back(
        fmt::format("its nodata value, {}, is not a number, and is ignored", in_quotes(text)));
    return;
  }
  const Number excess = std::abs(*nodata) / FLT_MAX - 1;
  const bool is_rounded_up = layout.type == ValueType::float32 && excess > 0 && excess < 1e-4;
  layout.nodata = is_rounded_up ? sign * FLT_MAX : *nodata;
}

void settle(Layout& layout, bool size_is_given) {
  const Metadata& said = layout.metadata;
  if (layout.transform && !has_area(*layout.transform)) {
    layout.transform.reset();
    layout.notes.emplace_back("its cell size is zero or not a number, and is ignored");
  }
  const bool placed = layout.transform && layout.transform->placed;
  if (placed && !size_is_given) settle_system(*layout.transform, layout);
  if (placed || layout.content == Content::classes) settle_transparency(layout);
  if (said.has_control_points && !placed) {
    layout.notes.emplace_back(
        "it is placed by control points, which are not applied, so it and its outputs have no "
        "place; warp it first, as with gdalwarp");
  }
  if (said.scale != 1 || said.offset != 0) {
    layout.notes.emplace_back(
        fmt::format("its values stand for stored × {} {} {}; selections, intensities and costs use "
                    "the stored ones",
                    said.scale, said.offset < 0 ? '-' : '+', std::abs(said.offset)));
  }
}

}  // namespace bitgrid::io
