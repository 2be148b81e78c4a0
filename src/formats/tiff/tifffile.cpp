// tifffile describes the array that it was given, as in {"shape": [5, 2, 64, 64], "axes": "ZCYX"}.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "formats/tiff/tags.hpp"

namespace bitgrid::io {

bool add_tifffile_axes(std::string_view description, Pages& pages) {
  constexpr std::size_t longest = 1 << 16;
  if (!description.starts_with("{\"shape\"") || description.size() > longest) return false;
  const auto json = nlohmann::json::parse(description, nullptr, false);
  if (!json.is_object() || !json["shape"].is_array()) return false;
  const std::string names =
      json.contains("axes") && json["axes"].is_string() ? json["axes"].get<std::string>() : "";
  PageAxes axes{.order = ""};
  std::int64_t left = pages.count;
  bool is_clear = true;
  for (std::size_t i = 0; i < json["shape"].size() && left > 1; ++i) {
    const auto& side = json["shape"][i];
    const std::int64_t size = side.is_number_integer() ? side.get<std::int64_t>() : 0;
    const char name = i < names.size() && (names[i] == 'T' || names[i] == 'C') ? names[i] : 'Z';
    // Pages that were written one by one each describe only themselves.
    if (size < 1 || left % size != 0 || i + 2 >= json["shape"].size()) return false;
    if (size == 1) continue;
    is_clear = is_clear && axes.order.find(name) == std::string::npos;
    (name == 'Z' ? axes.planes : (name == 'T' ? axes.times : axes.channels)) = size;
    axes.order += name;
    left /= size;
  }
  if (left > 1) return false;
  if (is_clear) pages.axes = axes;
  if (!is_clear)
    pages.not_a_series =
        fmt::format("does not name the axes of its shape, {}", json["shape"].dump());
  return true;
}

}  // namespace bitgrid::io
