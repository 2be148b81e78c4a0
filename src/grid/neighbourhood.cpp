#include "grid/neighbourhood.hpp"

#include <fmt/format.h>

#include "bitgrid/error.hpp"

namespace bitgrid {

Neighbourhood::Neighbourhood(Connectivity connectivity, Wrap wrap)
    : connectivity_(connectivity), wrap_(wrap) {
  using enum Connectivity;
  if (connectivity == eight || connectivity == eighteen) axes_ = 2;
  if (connectivity == twenty_six) axes_ = 3;
  if (axes_ == 1 && connectivity != four && connectivity != six) {
    throw InvalidArgument(
        fmt::format("connectivity is {}; it must be 4 or 8, or in a volume 6, 18 or 26",
                    static_cast<int>(connectivity)));
  }
}

Neighbourhood Neighbourhood::in(const detail::Extent& extent, Connectivity connectivity,
                                Wrap wrap) {
  const Neighbourhood neighbourhood(connectivity, wrap);
  if (neighbourhood.is_of_volumes() != extent.is_volume) {
    throw InvalidArgument(fmt::format("connectivity {} is for {}", static_cast<int>(connectivity),
                                      extent.is_volume
                                          ? "2D grids, but this is a volume; give 6, 18 or 26"
                                          : "volumes, but this grid is 2D; give 4 or 8"));
  }
  if (wrap.planes && !extent.is_volume)
    throw InvalidArgument("a 2D grid has no planes to wrap; give rows, cols or both");
  return neighbourhood;
}

Neighbourhood Neighbourhood::complement() const {
  using enum Connectivity;
  if (is_of_volumes()) return {has_corners() ? six : twenty_six, wrap_};
  return {has_corners() ? four : eight, wrap_};
}

}  // namespace bitgrid
