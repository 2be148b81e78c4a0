#include "path/lengths.hpp"

#include "bitgrid/detail/paths.hpp"
#include "grid/steps.hpp"

namespace bitgrid {

// Equal steps are counted and not summed, so the order of a path's steps changes no digit.
double length_along(std::span<const Cell> cells, const Extent& extent, const Transform* world) {
  const bool varies = world != nullptr && world->degrees;
  double length = 0;
  std::array<std::int64_t, 8> counts{};
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Voxel step = extent.voxel(cells[i]) - extent.voxel(cells[i - 1]);
    if (varies) length += step_length(world, cells[i - 1].row, step);
    ++counts[4 * std::abs(step.plane) + 2 * std::abs(step.row) + std::abs(step.col)];
  }
  if (varies) return length;
  const CellSides sides = CellSides::of(world);
  for (int kind = 1; kind < 8; ++kind)
    length +=
        static_cast<double>(counts[kind]) * sides.length_of({kind / 4, kind / 2 % 2, kind % 2});
  return length;
}

std::optional<double> world_length_along(std::span<const Cell> cells, const Extent& extent,
                                         const Transform* world) {
  if (!gives_lengths(world)) return {};
  return length_along(cells, extent, world);
}

std::vector<double> detail::yaws_along(std::span<const Cell> cells, const Transform& world) {
  const auto [a, b, c, d, e, f] = world.coefficients;
  std::vector<double> yaws;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    // Away from the equator, a degree to the east is shorter than one to the north.
    const CellSides sides = CellSides::at_row(&world, static_cast<double>(cells[i - 1].row));
    const Cell line = cells[i] - cells[i - 1];
    const double rows = static_cast<double>(line.row) * sides.row / world.cell_height();
    const double cols = static_cast<double>(line.col) * sides.col / world.cell_width();
    yaws.push_back(std::atan2(d * cols + e * rows + 0.0, a * cols + b * rows));
  }
  yaws.resize(cells.size(), yaws.empty() ? 0 : yaws.back());
  return yaws;
}

}  // namespace bitgrid
