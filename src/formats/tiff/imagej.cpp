// ImageJ's description is a list of Java properties, such as "unit=\u00B5m".
#include <utf8.h>

#include <charconv>
#include <cmath>

#include "bitgrid/detail/units.hpp"
#include "formats/tiff/tags.hpp"

namespace bitgrid::io {
namespace {

std::string without_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0;
       (at = text.find("\\u")) != std::string_view::npos && at + 6 <= text.size();
       text.remove_prefix(at + 6)) {
    std::uint16_t code = 0xFFFD;
    std::from_chars(&text[at + 2], &text[at + 2] + 4, code, 16);
    plain += text.substr(0, at);
    utf8::unchecked::append(code, std::back_inserter(plain));
  }
  return plain += text;
}

std::string with_escapes(const std::string& text) {
  std::string escaped;
  for (const int code : utf8::utf8to16(valid_utf8(text)))
    escaped +=
        code < 0x80 ? std::string(1, static_cast<char>(code)) : fmt::format("\\u{:04X}", code);
  return escaped;
}

// ImageJ's word for a length in no unit that it knows of.
constexpr std::string_view no_unit = "unit";

}  // namespace

ImageJTags::ImageJTags(const TiffHandle& first)
    : across_(first.get<float>(TIFFTAG_XRESOLUTION)),
      down_(first.get<float>(TIFFTAG_YRESOLUTION)),
      resolution_unit_(first.get<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT)) {
  const std::string description = first.text(TIFFTAG_IMAGEDESCRIPTION);
  if (!description.starts_with("ImageJ")) return;
  for (const Line& line : lines_of(description)) {
    const std::size_t equals = line.text.find('=');
    const std::string_view value = line.text.substr(equals + 1);
    properties_[std::string(trimmed(line.text.substr(0, equals)))] =
        without_escapes(trimmed(value.substr(0, value.find('\r'))));
  }
}

std::string ImageJTags::property(const std::string& key) const {
  return properties_.contains(key) ? properties_.at(key) : "";
}

std::int64_t ImageJTags::images() const { return integer_in(property("images")).value_or(1); }

std::optional<Transform> ImageJTags::cell_size() const {
  const auto named = [](const std::string& name) { return unit_named(name == "A" ? "Å" : name); };
  const std::string unit = named(property("unit"));
  if (unit.empty() || unit.starts_with("pixel")) return {};
  // ImageJ stores very small cells by the centimetre.
  const double scale = resolution_unit_ == RESUNIT_CENTIMETER && property("unit") == "um" ? 1e4 : 1;
  // libtiff rounds the resolution to a float, which has seven good digits.
  const auto size = [&](float resolution) {
    return number_in(fmt::format("{:.7g}", resolution == 0 ? scale : scale / resolution))
        .value_or(0);
  };
  const std::string y_unit = property("yunit").empty() ? unit : named(property("yunit"));
  const std::string z_unit = property("zunit").empty() ? unit : named(property("zunit"));
  // ImageJ leaves out a spacing of 1.
  const double spacing = std::abs(number_in(property("spacing")).value_or(images() > 1 ? 1 : 0));
  Transform sizes;
  sizes.coefficients = {
      size(across_), 0, 0, 0, size(down_) * units_in(y_unit, unit).value_or(NAN), 0};
  sizes.unit = unit == no_unit ? "" : unit;
  sizes.cell_depth = spacing * units_in(z_unit, unit).value_or(0);
  return sizes;
}

void ImageJTags::add_to(Layout& layout) const {
  constexpr int straight_line = 0;
  constexpr int no_function = 20;
  layout.from_imagej = !properties_.empty();
  if (!layout.transform) layout.transform = cell_size();
  const std::int64_t function = integer_in(property("cf")).value_or(no_function);
  if (function == straight_line) {
    layout.metadata.offset = number_in(property("c0")).value_or(0);
    layout.metadata.scale = number_in(property("c1")).value_or(1);
  } else if (function != no_function) {
    layout.notes.emplace_back(
        "ImageJ shows its values through a calibration curve; selections, intensities and costs "
        "use the stored ones");
  }
}

bool ImageJTags::add_axes(Pages& pages) const {
  const auto size = [&](const char* axis) {
    return std::clamp<std::int64_t>(integer_in(property(axis)).value_or(1), 1, 1 << 30);
  };
  const PageAxes axes{size("slices"), size("frames"), size("channels")};
  if (properties_.empty()) return false;
  if (pages.count % axes.channels == 0 && axes.planes * axes.times == pages.count / axes.channels) {
    pages.axes = axes;
  } else if (axes.times > 1 || axes.channels > 1) {
    pages.not_a_series =
        fmt::format("ImageJ's description has {} frames, {} slices and {} channels", axes.times,
                    axes.planes, axes.channels);
  }
  if (pages.axes.planes > 1 && cell_size() && property("spacing").empty() &&
      cell_size()->cell_width() != 1) {
    pages.series_notes.push_back(
        {"it gives no spacing of its planes, which ImageJ takes for 1; give all three sizes with ",
         Option{"cell_size"}});
  }
  return true;
}

void write_imagej_tags(TiffHandle& tiff, const Layout& layout) {
  std::string properties;
  if (layout.volume)
    properties = fmt::format("images={0}\nslices={0}\nloop=false\n", layout.volume->planes);
  if (const std::optional<Transform>& size = layout.transform; size && !size->placed) {
    const std::string unit = size->unit == "µm" ? "micron" : with_escapes(size->unit);
    properties += fmt::format("unit={}\n", unit.empty() ? no_unit : unit);
    if (layout.volume) properties += fmt::format("spacing={}\n", size->cell_depth);
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 1 / size->cell_width());
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 1 / size->cell_height());
  }
  if (!properties.empty())
    TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, ("ImageJ=1.11a\n" + properties).c_str());
}

}  // namespace bitgrid::io
