// Evens out light that varies more slowly than a radius. docs/blobs.md gives the method.
#pragma once

#include "morphology/grey_filters.hpp"

namespace bitgrid {

struct Backdrop {
  bool is_dark = true;
  double level = 0;  ///< The mean of a light one.
};

/// For greys that are not all nodata. Finds out whether the ground is dark or light, and leaves of
/// each cell how far it stands out from that, as 0 or more.
Backdrop take_off_ground(Greys& greys, double radius, const Work& work);

/// After that: scales each cell so that the objects near it, which are the cells above the
/// threshold, stand out as far as objects do on average.
void even_out_objects(Greys& greys, double threshold, double radius, const Work& work);

}  // namespace bitgrid
