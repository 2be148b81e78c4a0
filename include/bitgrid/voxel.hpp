#pragma once

#include <compare>
#include <cstdint>

namespace bitgrid {

/// A cell of a volume, counted from zero. Plane 0 is the front.
struct Voxel {
  std::int64_t plane = 0;
  std::int64_t row = 0;
  std::int64_t col = 0;

  friend bool operator==(const Voxel&, const Voxel&) = default;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
  friend std::strong_ordering operator<=>(const Voxel&, const Voxel&) = default;
};

}  // namespace bitgrid
