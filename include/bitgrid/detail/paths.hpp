// What the front ends ask of paths, beside the public calls.
#pragma once

#include "bitgrid/path.hpp"

namespace bitgrid::detail {

/// The cells that are open and have a cost. Throws InvalidArgument for any that is negative.
Grid passable_cells(const GridView& grid, const PathOptions& options);

/// The part of notes_on() that needs no path.
std::vector<Note> notes_on_costs(const GridView& grid, const Costs& costs);

/// The same costs, in 4 bytes a cell if that changes none, so that the stored values can be let go.
/// Nothing if those are such floats already.
std::optional<Costs> compact_costs(const GridView& grid, const PathOptions& options);

/// For each cell, the direction in the world of the segment that leaves it: in radians, from the x
/// axis towards the y axis. The last cell keeps that of the one before.
std::vector<double> yaws_along(std::span<const Cell> cells, const Transform& world);

}  // namespace bitgrid::detail
