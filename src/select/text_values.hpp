#pragma once

#include "formats/raster.hpp"
#include "formats/text/grid.hpp"

namespace bitgrid::io {

enum class Letters { refused, as_codes };

/// The numbers of a text grid: as 64-bit integers if they all are such, and else as doubles. Where
/// letters count, '.' and a blank are 0, and any other single character is its Unicode number.
RasterPtr values_in_text(const InputFile& file, const TextGrid& grid, Letters letters);

/// The same for one field.
std::optional<Number> value_in(std::string_view field, Letters letters);

bool holds_only_numbers(const TextGrid& grid);

}  // namespace bitgrid::io
