// The cells of a grid that has been found in a text.
#pragma once

#include "formats/text/grid.hpp"

namespace bitgrid::io {

Map select_in_text(const InputFile& file, const TextGrid& grid, const ReadOptions& options);

/// Calls visit(cell, field) for every cell.
void for_each_field(const TextGrid& grid, const std::function<void(Cell, std::string_view)>& visit);

}  // namespace bitgrid::io
