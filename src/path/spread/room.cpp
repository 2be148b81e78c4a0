#include "path/spread/room.hpp"

namespace bitgrid {

Grid cells_with_room(const Grid& open, const Extent& extent, const Disc& disc, const Work& work) {
  if (!extent.is_volume) return eroded(open, disc, work);
  if (disc.radius == 0) return open;
  return Clearance(open, extent, disc, work.part(0, 0.9)).fitting(disc.radius, work.part(0.9, 1));
}

// Round a corner at a distance d, a path's length grows as d and its weight falls as 1 / d², so it
// keeps to the middle of a corridor, however narrow. The factor of 2 makes it not worth cutting a
// cell off a corner where there is room.
CellCosts raised_near_walls(const Terrain& terrain, const Clearance& clearance, double wanted,
                            const Work& work) {
  constexpr std::int64_t share = 1 << 18;
  const std::int64_t cells = terrain.extent.cells();
  const double enough = wanted * wanted * (1 - 2 * radius_tolerance);
  CellCosts raised{.least = terrain.costs.least,
                   .doubles = Buffer<double>(cells, detail::Touch::wholly)};
  run_tasks(divide_up(cells, share), work, [&](const Task& task) {
    for (std::int64_t i = task.index * share; i < std::min((task.index + 1) * share, cells); ++i) {
      const double square = clearance.square_at(i);
      const double factor = square > 0 && square < enough ? 2 * wanted * wanted / square : 1;
      raised.doubles[i] = terrain.costs.plane.at(i) * factor;
    }
  });
  raised.plane.doubles = raised.doubles.data();
  return raised;
}

Box with_reach(const Box& box, const Disc& radius, const Disc& clearance, const Box& whole) {
  const std::int64_t rows = std::max(radius.reach_down(), clearance.reach_down());
  const std::int64_t cols = std::max(radius.reach_across(0), clearance.reach_across(0));
  return box.grown(rows + 2, cols + 2).within(whole);
}

}  // namespace bitgrid
