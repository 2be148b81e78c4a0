#pragma once

#include <vector>

#include "bitgrid/blobs.hpp"

namespace bitgrid {

/// Says at once whether two open cells are connected. It stores the runs of every blob but the
/// largest, which on a map is nearly all of them.
class Components {
 public:
  Components(const Grid& grid, const BlobOptions& options);

  [[nodiscard]] bool connected(Cell a, Cell b) const { return label_at(a) == label_at(b); }

 private:
  [[nodiscard]] std::int64_t label_at(Cell cell) const;

  struct Run {
    std::uint32_t row, start, stop;
    std::int64_t label;
  };
  std::vector<Run> runs_;
};

}  // namespace bitgrid
