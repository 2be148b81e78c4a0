#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>

#include "bitgrid/grid.hpp"

namespace bitgrid {

/// A cell is [row, col].
inline void to_json(nlohmann::ordered_json& json, const Cell& cell) { json = {cell.row, cell.col}; }

namespace io {

/// Its keys stay in the order in which they are added.
using Json = nlohmann::ordered_json;

/// An absent value adds no key.
template <class T>
void add_if_known(Json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

/// A list of any length for a key of the outermost object. It takes 16 bytes a cell, where
/// ordinary values would take some 100.
Json long_list(std::span<const Cell> cells);

/// An object on one line. A whole number has no point, whatever its type; NaN and infinity are
/// null; what is not UTF-8 becomes U+FFFD.
std::string json_text(Json object);

}  // namespace io
}  // namespace bitgrid
