#pragma once

#include "bitgrid/map.hpp"

namespace bitgrid {

/// What to try to select the other cells of a map, such as "--invert" or "without --invert". It
/// never advises an option that has been given.
inline detail::Message to_select_the_others(const Map& map) {
  using detail::Option;
  const detail::Origin& origin = map.internal;
  detail::Message advice{origin.inverted ? "without " : "", Option{"invert", Option::On()}};
  if (origin.is_picture && origin.select.empty() && !origin.inverted)
    advice += {" or ", Option{"select", "dark"}};
  return advice;
}

}  // namespace bitgrid
