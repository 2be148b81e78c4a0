// Evens out light that varies more slowly than a radius. docs/formats.md gives the method.
#pragma once

#include "morphology/grey_filters.hpp"

namespace bitgrid {

/// For greys that are not all nodata. Paper has a light ground unless its few light cells say
/// otherwise.
bool has_dark_ground(const Greys& greys, double radius, bool is_likely_paper, const Work& work);

/// Leaves of each cell how far it stands out from the ground, as 0 or more. Returns the mean of a
/// light ground.
double take_off_ground(Greys& greys, bool is_dark, double radius, const Work& work);

/// After that: scales each cell so that the objects near it, which are the cells above the
/// threshold, stand out as far as objects do on average.
void even_out_objects(Greys& greys, double threshold, double radius, const Work& work);

}  // namespace bitgrid
