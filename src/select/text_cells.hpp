// The cells of a grid that has been found in a text.
#pragma once

#include "formats/text/grid.hpp"

namespace bitgrid::io {

/// Gives the map its cells, its markers and the words for its selection.
void select_in_text(const InputFile& file, const TextGrid& grid, const ReadOptions& options,
                    Map& map);

/// Calls visit(cell, field) for every cell.
void for_each_field(const TextGrid& grid, const std::function<void(Cell, std::string_view)>& visit);

}  // namespace bitgrid::io
