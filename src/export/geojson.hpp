// What lines and outlines share of GeoJSON (RFC 7946). Each feature has a line of its own.
#pragma once

#include <cmath>
#include <string_view>

namespace bitgrid::io {

inline constexpr std::string_view collection_start = R"({"type":"FeatureCollection","features":[)";
inline constexpr std::string_view feature_start =
    "\n"
    R"({"type":"Feature","properties":)";
inline constexpr std::string_view collection_end = "\n]}\n";

/// What to add to the longitudes of a feature, so that its middle lies between -180 and 180.
inline double shift_into_range(double middle) { return -360 * std::nearbyint(middle / 360); }

}  // namespace bitgrid::io
