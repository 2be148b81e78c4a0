// tifffile describes the array that it was given, as in {"shape": [5, 2, 64, 64], "axes": "ZCYX"}.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "formats/tiff/tags.hpp"

namespace bitgrid::io {

TifffileDescription::TifffileDescription(std::string_view text, const TiffHandle& first) {
  constexpr std::size_t longest = 1 << 16;
  constexpr std::int64_t most_pages = 1 << 30;
  if (!text.starts_with("{\"shape\"") || text.size() > longest) return;
  const auto json = nlohmann::json::parse(text, nullptr, false);
  const auto is_side = [](const auto& side) { return side.is_number_unsigned() && side >= 1; };
  if (!json.is_object() || !json["shape"].is_array() ||
      !std::all_of(json["shape"].begin(), json["shape"].end(), is_side))
    return;
  const auto shape = json["shape"].get<std::vector<std::uint64_t>>();
  const bool has_names = json.contains("axes") && json["axes"].is_string();
  names_ = has_names ? json["axes"].get<std::string>() : "";
  // The last axes are those of a page.
  double left = 1.0 * first.get<std::uint32_t>(TIFFTAG_IMAGELENGTH) *
                first.get<std::uint32_t>(TIFFTAG_IMAGEWIDTH) *
                first.get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  std::size_t axes = shape.size();
  while (axes > 0 && left > 1) left /= static_cast<double>(shape[--axes]);
  std::int64_t pages = 1;
  for (std::size_t i = 0; i < axes; ++i) {
    if (shape[i] > static_cast<std::uint64_t>(most_pages / pages)) return;
    pages *= static_cast<std::int64_t>(shape[i]);
  }
  if (left != 1) return;
  shape_.assign(shape.begin(), shape.end());
  paged_axes_ = axes;
  pages_ = pages;
  is_truncated_ = json.contains("truncated");
}

void TifffileDescription::add_axes(Pages& pages) const {
  // Pages that were written one by one each describe only themselves.
  if (pages_ == 1) return;
  PageAxes axes{.order = ""};
  for (std::size_t i = 0; i < paged_axes_; ++i) {
    const char own = i < names_.size() ? names_[i] : 'Z';
    const char name = own == 'Q' || own == 'I' ? 'Z' : own;  // Any axis, and any sequence.
    if (shape_[i] == 1) continue;
    if (std::string_view("ZTC").find(name) == std::string::npos) {
      pages.not_a_series =
          fmt::format("its axes are {}, not Z, T or C and then YX", in_quotes(names_));
    } else if (axes.order.find(name) != std::string::npos) {
      pages.not_a_series = fmt::format(
          "does not name the axes of its shape, [{}], as tifffile does with metadata={{'axes': "
          "'ZCYX'}}",
          fmt::join(shape_, ","));
    }
    (name == 'Z' ? axes.planes : (name == 'T' ? axes.times : axes.channels)) = shape_[i];
    axes.order += name;
  }
  if (pages_ > pages.count)
    pages.not_a_series = fmt::format("its description has {}, so it may be cut off", pages_);
  if (!pages.not_a_series.empty()) return;
  pages.axes = axes;
  if (pages_ < pages.count) {
    pages.series_notes.push_back(
        {fmt::format("it has several arrays, of which the first is read; the {} pages after it can "
                     "be read with ",
                     pages.count - pages_),
         Option{"page"}});
  }
}

void TifffileDescription::add_to(Layout& layout) const {
  layout.from_tifffile = !shape_.empty();
  if (layout.channels > 1 && names_.find('Z', paged_axes_) != std::string::npos) {
    layout.notes.emplace_back(
        "tifffile saved its planes as the colours of one picture; for a volume, save it with "
        "photometric='minisblack'");
  }
}

}  // namespace bitgrid::io
