// How the axes of a NumPy array, or of a .npy file, become those of a grid.
#pragma once

#include <optional>
#include <vector>
#include "bitgrid/detail/extent.hpp"

namespace bitgrid::detail {

/// Which two or three axes of an array are those of its grid. Others must have the length 1, and
/// such axes are dropped until two are left, or three if a volume is asked for. Unless one is, a
/// last axis of 3 or 4 bytes is a colour. Throws InvalidArgument, naming the array as `what`.
std::vector<int> grid_axes(std::span<const std::int64_t> shape, bool of_bytes, bool as_volume,
                           std::string_view what);

/// For an array of other numbers that was taken as a volume, but is shaped like a colour picture.
std::optional<Message> doubt_on_colours(const Extent& volume);

}  // namespace bitgrid::detail
