#pragma once

#include "bitgrid/grid.hpp"

namespace bitgrid {

enum class Pattern {
  maze,   ///< Corridors one cell wide and no loops, open at the top left and the bottom right.
  noise,  ///< Each cell by itself.
  blobs   ///< Discs of several sizes, which may overlap.
};

struct GenerateOptions {
  std::uint64_t seed = 0;
  /// The share of selected cells, on average. A maze ignores it.
  double density = 0.5;
  Progress progress{};
};

/// A random grid. The same arguments give the same grid on every machine.
[[nodiscard]] Grid generate(Pattern pattern, std::int64_t rows, std::int64_t cols,
                            const GenerateOptions& options = {});

}  // namespace bitgrid
