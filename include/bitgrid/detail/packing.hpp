// Cells into bits, for the front ends.
#pragma once

#include "bitgrid/detail/work.hpp"
#include "bitgrid/view.hpp"

namespace bitgrid::detail {

Grid packed(const GridView& grid, const Work& work);

/// The cells that are not nodata; nothing if that is all of them.
std::optional<Grid> valid_cells(const GridView& grid, const Work& work);

/// Sets the bit of each place in the text that holds the symbol, and returns how many do.
std::int64_t pack_symbol(std::string_view text, char symbol, std::span<Word> bits);

}  // namespace bitgrid::detail
