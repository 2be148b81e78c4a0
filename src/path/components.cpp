#include "path/components.hpp"

namespace bitgrid {

Components::Components(const Grid& grid, const BlobOptions& options) {
  const Blobs blobs(grid, options);
  if (blobs.count() < 2) return;
  const BlobTable table = blobs.table();
  const std::int64_t largest = std::ranges::max_element(table.area) - table.area.begin() + 1;
  blobs.for_each_row([&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
    for (const LabelledRun& run : runs) {
      if (run.label == largest) continue;
      runs_.push_back({static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(run.start),
                       static_cast<std::uint32_t>(run.stop), run.label});
    }
  });
}

std::int64_t Components::label_at(Cell cell) const {
  const auto run = std::ranges::upper_bound(runs_, cell, {}, [](const Run& other) {
    return Cell{other.row, other.stop};
  });
  return run != runs_.end() && run->row == cell.row && run->start <= cell.col ? run->label : 0;
}

}  // namespace bitgrid
