// The fields of a line of text, and what each one means as a cell.
#pragma once

#include <algorithm>
#include <span>

#include "bitgrid/detail/text.hpp"
#include "files/unicode.hpp"

namespace bitgrid::io {

/// What parts the cells of a line. Any other value is that character.
enum Delimiter : char { characters = 0, spaces = ' ', commas_or_spaces = '[' };

using Fields = std::vector<std::string_view>;

/// Without their quotes, and without the space round them.
void split(std::string_view line, char delimiter, Fields& fields);

inline Fields split(std::string_view line, char delimiter) {
  Fields fields;
  split(line, delimiter, fields);
  return fields;
}

/// The line as one byte a cell, if it is as simple as that. `space` may hold the result.
std::optional<std::string_view> as_bytes(std::string_view line, char delimiter, std::string& space);

/// A number, a boolean, or NaN for a missing value. An empty field is 0.
std::optional<double> value_of(std::string_view field);

inline bool is_number(std::string_view field) { return !field.empty() && value_of(field); }

/// One of those, or a single character.
bool looks_like_cell(std::string_view field);

/// Such as #DIV/0! or #NAME?.
inline bool is_spreadsheet_error(std::string_view field) {
  return field.size() > 4 && field[0] == '#' && (field.back() == '!' || field.back() == '?') &&
         std::ranges::none_of(field, [](char c) { return c == ' ' || c >= 'a'; });
}

inline bool is_marker(std::string_view field) {
  return field == "S" || field == "E" || field == "G";
}

}  // namespace bitgrid::io
