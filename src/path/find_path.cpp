#include "path/diagnose.hpp"
#include "path/markers.hpp"
#include "path/search.hpp"
#include "path/spread/paths.hpp"
#include "path/spread/room.hpp"
#include "path/widest.hpp"

namespace bitgrid {

namespace {

Path flat_path(const GridView& grid, const End& start, const End& goal,
               const PathOptions& options) {
  const GridView open = with_markers_open(grid);
  const Work work = Work::of(options);
  if (BandReader(open).streams()) {
    const WholeGrid whole(open, work);
    return flat_path({*whole, nullptr, open.transform()}, start, goal, options);
  }
  const std::vector<Cell> starts = cells_of(start, open, "the start");
  const std::vector<Cell> goals = cells_of(goal, open, "the goal");
  const Query query{starts, goals, rule_of(options)};
  const Disc disc = disc_of(open, options, start, goal);
  Path path = path_of(search(open, query, disc, work), open.transform());
  if (path && options.widest)
    return widest_path(open, query, disc.with_radius(no_length), work.part(1, 1));
  if (!path) diagnose(path, open, query, disc, work.part(1, 1));
  return path;
}

}  // namespace

Path find_path(const GridView& grid, const End& start, const End& goal,
               const PathOptions& options) {
  check_path_options(options, extent_of(grid));
  const bool spreads = weighs_cells(options) || grid.internal.volume;
  Path path = (spreads ? path_by_spreading : flat_path)(grid, start, goal, options);
  add_tortuosity(path, grid, start, goal);
  return path;
}

Cell centre_of(const GridView& grid, const PathOptions& options) {
  const Work work = Work::of(options).part(0, 0);
  const Extent extent = extent_of(grid);
  const TerrainReader reader(grid, options.cost, work);
  const Grid open =
      cells_with_room(reader.read_open(reader.whole(), work), extent, disc_of(grid, options), work);
  const Cell middle = extent.stacked({extent.planes / 2, extent.rows / 2, extent.cols / 2});
  return extent.cells() == 0 ? Cell{} : nearest_in(open, extent, middle).value_or(middle);
}

}  // namespace bitgrid
