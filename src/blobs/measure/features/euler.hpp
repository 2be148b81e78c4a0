#pragma once

#include "bitgrid/blobs.hpp"
#include "blobs/measure/solid.hpp"

namespace bitgrid::features {

/// Its parts, less its tunnels, plus its cavities. At connectivity 18 those are not defined.
struct Euler {
  static constexpr const char* name = "euler";
  static constexpr std::optional<Feature> feature = Feature::euler;
  static constexpr auto column = &BlobTable::euler;
  static constexpr Needs needs = Needs::faces;

  static std::int64_t of(const Solid& solid) { return solid.faces->euler; }
};

}  // namespace bitgrid::features
