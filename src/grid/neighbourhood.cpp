#include "grid/neighbourhood.hpp"

#include <fmt/format.h>

#include "bitgrid/error.hpp"

namespace bitgrid {

Neighbourhood::Neighbourhood(Connectivity connectivity) : connectivity_(connectivity) {
  if (connectivity != Connectivity::four && connectivity != Connectivity::eight) {
    throw InvalidArgument(
        fmt::format("connectivity is {}; it must be 4 or 8", static_cast<int>(connectivity)));
  }
}

}  // namespace bitgrid
