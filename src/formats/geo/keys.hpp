// GeoTIFF's keys, through libgeotiff.
#pragma once

#include "formats/geo/system.hpp"

namespace bitgrid::io {

/// Whether the tags place the centres of cells, not their corners.
bool places_centres(const GeoTags& tags);

/// Null if the keys give no whole system. They may still give `transform` a unit, or degrees.
Proj::Object system_from_keys(const Proj& proj, const GeoTags& tags, Transform& transform);

/// Keys from which GDAL and system_from_keys() get the system back; none if there are no such keys.
GeoTags keys_for(const Proj& proj, const PJ* system);

}  // namespace bitgrid::io
