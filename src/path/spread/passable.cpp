// What the front ends take from a whole terrain.
#include <cmath>

#include "bitgrid/detail/paths.hpp"
#include "path/spread/terrain.hpp"

namespace bitgrid {
namespace {

// The view takes the costs over. Closed cells become NaN.
template <class T>
GridView view_of_costs(Buffer<T> costs, Grid open) {
  open.invert();
  for_each_cell(open, [&](Cell cell) { costs[cell.row * open.cols() + cell.col] = NAN; });
  const auto owner = std::make_shared<Buffer<T>>(std::move(costs));
  GridView view = ArrayView::of(owner->data(), open.rows(), open.cols());
  view.internal.owner = owner;
  return view;
}

}  // namespace

std::optional<Costs> detail::compact_costs(const GridView& grid, const PathOptions& options) {
  const Work work = Work::of(options);
  TerrainReader reader(grid, options.cost, work.part(0, 0));
  reader.borrow_only_floats();
  Terrain terrain = reader.read(reader.whole(), work);
  auto& [plane, least, floats, doubles] = terrain.costs;
  if (floats.empty() && doubles.empty()) return {};
  GridView view = floats.empty() ? view_of_costs(std::move(doubles), std::move(terrain.open))
                                 : view_of_costs(std::move(floats), std::move(terrain.open));
  view.internal.volume = grid.internal.volume;
  return Costs{view};
}

Grid detail::passable_cells(const GridView& grid, const PathOptions& options) {
  const Work work = Work::of(options);
  const TerrainReader reader(grid, options.cost, work.part(0, 0));
  return reader.read_open(reader.whole(), work);
}

}  // namespace bitgrid
