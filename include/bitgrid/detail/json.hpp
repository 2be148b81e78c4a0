#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>

#include "bitgrid/detail/extent.hpp"
#include "bitgrid/grid.hpp"

namespace bitgrid::io {

/// Its keys stay in the order in which they are added.
using Json = nlohmann::ordered_json;

/// [row, col], or [plane, row, col] for the stacked cell of a volume.
inline Json json_of(Cell cell, const detail::Extent& extent) {
  const auto [plane, row, col] = extent.voxel(cell);
  return extent.is_volume ? Json{plane, row, col} : Json{row, col};
}

/// An absent value adds no key.
template <class T>
void add_if_known(Json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

/// A list of any length for a key of the outermost object. It takes 8 bytes a number, where
/// ordinary values would take some 50.
Json long_list(std::span<const Cell> cells, const detail::Extent& extent);

/// An object on one line. A whole number has no point, whatever its type; NaN and infinity are
/// null; what is not UTF-8 becomes U+FFFD.
std::string json_text(Json object);

}  // namespace bitgrid::io
