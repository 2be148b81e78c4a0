// What the walls of a terrain leave to a path: where its radius fits, and where it would rather be.
#pragma once

#include "morphology/clearance.hpp"
#include "path/spread/terrain.hpp"

namespace bitgrid {

/// The open cells on whose centres the disc or the ball fits.
Grid cells_with_room(const Grid& open, const Extent& extent, const Disc& disc, const Work& work);

/// The terrain's costs, raised in the cells that have less clearance than is `wanted`.
CellCosts raised_near_walls(const Terrain& terrain, const Clearance& clearance, double wanted,
                            const Work& work);

/// The part of a flat grid whose walls matter to the cells of `box`, for these two discs.
Box with_reach(const Box& box, const Disc& radius, const Disc& clearance, const Box& whole);

}  // namespace bitgrid
