// The one list of features. Each declares its name, its column and its formula in features/.
#pragma once

#include <tuple>

#include "blobs/measure/features/circularity.hpp"
#include "blobs/measure/features/eccentricity.hpp"
#include "blobs/measure/features/edge_count.hpp"
#include "blobs/measure/features/feret.hpp"
#include "blobs/measure/features/holes.hpp"
#include "blobs/measure/features/intensity.hpp"
#include "blobs/measure/features/major_axis.hpp"
#include "blobs/measure/features/minor_axis.hpp"
#include "blobs/measure/features/orientation.hpp"
#include "blobs/measure/features/perimeter.hpp"
#include "blobs/measure/features/solidity.hpp"

namespace bitgrid::features {

/// In the order of the table's columns, so a new one goes last.
using All = std::tuple<Perimeter, EdgeCount, Holes, MajorAxis, MinorAxis, Orientation, Eccentricity,
                       Circularity, Solidity, Feret, IntensityMean, IntensityMin, IntensityMax,
                       IntensitySum, IntensityStd, WorldPerimeter, WorldEdgeLength, WorldMajorAxis,
                       WorldMinorAxis, WorldEccentricity, WorldFeret>;

/// It comes with its feature where a cell's size is a length, and grows as that size to this power.
template <class F>
concept InWorld = requires {
  F::world_power;
};

/// Calls visit(F()) for each feature F.
template <class Visit>
void for_each(Visit&& visit) {
  std::apply([&](auto... feature) { (visit(feature), ...); }, All());
}

}  // namespace bitgrid::features
