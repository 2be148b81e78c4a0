#pragma once

#include <string_view>

#include "bitgrid/grid.hpp"

namespace bitgrid {

/// Throws InvalidArgument unless a Grid can have this size.
void check_size(std::int64_t rows, std::int64_t cols);

/// Throws InvalidArgument, naming the cell as `what`, unless it lies in a grid of this size.
void check_inside(Cell cell, std::int64_t rows, std::int64_t cols, std::string_view what);

/// Throws InvalidArgument unless two lists, which are named in the plural, are equally long.
void check_same_length(std::string_view these, std::size_t length, std::string_view those,
                       std::size_t other_length);

}  // namespace bitgrid
