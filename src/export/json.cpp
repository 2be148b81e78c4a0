#include "bitgrid/detail/json.hpp"

#include <cmath>

#include "bitgrid/detail/volumes.hpp"
#include "grid/arrays.hpp"

namespace bitgrid::io {
namespace {

void drop_needless_points(Json& json) {
  constexpr double exact = 0x1p53;
  if (json.is_structured()) {
    for (Json& part : json) drop_needless_points(part);
  } else if (json.is_number_float()) {
    const auto number = json.get<double>();
    if (number == std::trunc(number) && std::abs(number) < exact)
      json = static_cast<std::int64_t>(number);
  }
}

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// One short list is filled and written again and again. The subtype is the numbers of a cell.
void append_long_list(std::string& text, const Json::binary_t& bytes) {
  const std::size_t width = bytes.subtype();
  const std::size_t count = bytes.size() / sizeof(std::int64_t) / width;
  Json list = Json::array_t(std::min<std::size_t>(count, 1024), std::vector<std::int64_t>(width));
  auto& cells = list.get_ref<Json::array_t&>();
  text += '[';
  for (std::size_t first = 0; first < count; first += cells.size()) {
    cells.resize(std::min(cells.size(), count - first));
    for (std::size_t i = 0; i < cells.size() * width; ++i) {
      cells[i / width][i % width].get_ref<std::int64_t&>() =
          load<std::int64_t>(&bytes[(first * width + i) * sizeof(std::int64_t)]);
    }
    const std::string written = dumped(list);
    if (first > 0) text += ',';
    text.append(written, 1, written.size() - 2);
  }
  text += ']';
}

}  // namespace

Json long_list(std::span<const Cell> cells, const detail::Extent& extent) {
  const auto binary = []<class T>(std::span<const T> all) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(all.data());
    return Json::binary({first, first + all.size_bytes()}, sizeof(T) / sizeof(std::int64_t));
  };
  return extent.is_volume ? binary(std::span<const Voxel>(VolumeAccess::voxels(cells, extent)))
                          : binary(cells);
}

std::string json_text(Json object) {
  drop_needless_points(object);
  std::string text = "{";
  for (const auto& member : object.items()) {
    text += (text.size() > 1 ? "," : "") + dumped(member.key()) + ':';
    if (member.value().is_binary()) {
      append_long_list(text, member.value().get_binary());
    } else {
      text += dumped(member.value());
    }
  }
  text += '}';
  return text;
}

}  // namespace bitgrid::io
