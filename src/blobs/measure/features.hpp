// The features of flat blobs, and of those in volumes. Each declares its name, its column and its
// formula in features/.
#pragma once

#include <tuple>

#include "blobs/measure/features/circularity.hpp"
#include "blobs/measure/features/eccentricity.hpp"
#include "blobs/measure/features/edge_count.hpp"
#include "blobs/measure/features/ellipsoid.hpp"
#include "blobs/measure/features/euler.hpp"
#include "blobs/measure/features/face_count.hpp"
#include "blobs/measure/features/feret.hpp"
#include "blobs/measure/features/holes.hpp"
#include "blobs/measure/features/intensity.hpp"
#include "blobs/measure/features/major_axis.hpp"
#include "blobs/measure/features/minor_axis.hpp"
#include "blobs/measure/features/orientation.hpp"
#include "blobs/measure/features/perimeter.hpp"
#include "blobs/measure/features/solidity.hpp"
#include "blobs/measure/features/sphericity.hpp"
#include "blobs/measure/features/surface.hpp"

namespace bitgrid::features {

/// In the order of the table's columns, so a new one goes last.
using Flat = std::tuple<Perimeter, EdgeCount, Holes, MajorAxis, MinorAxis, Orientation,
                        Eccentricity, Circularity, Solidity, Feret, IntensityMean, IntensityMin,
                        IntensityMax, IntensitySum, IntensityStd, WorldPerimeter, WorldEdgeLength,
                        WorldMajorAxis, WorldMinorAxis, WorldEccentricity, WorldFeret>;
using OfVolumes =
    std::tuple<Surface, FaceCount, Euler, SolidMajorAxis, SolidMiddleAxis, SolidMinorAxis,
               Sphericity, IntensityMean, IntensityMin, IntensityMax, IntensitySum, IntensityStd,
               WorldSurface, WorldFaceArea, WorldSolidMajorAxis, WorldSolidMiddleAxis,
               WorldSolidMinorAxis, WorldSphericity>;

/// It comes with its feature where a cell's size is a length, and grows as that size to this power.
template <class F>
concept InWorld = requires {
  F::world_power;
};

/// Calls visit(F()) for each feature F of a list.
template <class List, class Visit>
void for_each(Visit&& visit) {
  std::apply([&](auto... feature) { (visit(feature), ...); }, List());
}

template <class Visit>
void for_each(bool of_volumes, Visit&& visit) {
  of_volumes ? for_each<OfVolumes>(visit) : for_each<Flat>(visit);
}

/// Fills in a blob's entry of each column that the table has, and that needs these sums.
template <class List, Needs Group>
void apply(BlobTable& table, std::size_t index, const Shape& shape) {
  for_each<List>([&]<class F>(F) {
    if constexpr (F::needs == Group) {
      if (auto& column = table.*F::column) (*column)[index] = F::of(shape);
    }
  });
}

bool any_column_needs(const BlobTable& table, Needs needs);

/// Throws InvalidArgument unless blobs of this connectivity have the feature.
void check(Feature feature, Connectivity connectivity);

}  // namespace bitgrid::features
