#include "path/diagnose.hpp"
#include "path/markers.hpp"
#include "path/search.hpp"
#include "path/volume/paths.hpp"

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
  check_moves(options.moves, extent_of(grid));
  Path path = (grid.internal.volume ? path_in_volume : flat_path)(grid, start, goal, options);
  add_tortuosity(path, grid, start, goal);
  return path;
}

}  // namespace bitgrid
