#include "path/diagnose.hpp"
#include "path/markers.hpp"
#include "path/search.hpp"

namespace bitgrid {

Path find_path(const GridView& given, const End& start, const End& goal,
               const PathOptions& options) {
  const GridView grid = with_markers_open(given);
  const Work work = Work::of(options);
  if (BandReader(grid).streams()) {
    const WholeGrid whole(grid, work);
    return find_path({*whole, nullptr, grid.transform()}, start, goal, options);
  }
  const std::vector<Cell> starts = cells_of(start, grid, "the start");
  const std::vector<Cell> goals = cells_of(goal, grid, "the goal");
  const Query query{starts, goals, rule_of(options)};
  const Disc disc = disc_of(grid, options, start, goal);
  Path path = path_of(search(grid, query, disc, work), grid.transform());
  if (!path) diagnose(path, grid, query, disc, options.world_radius > 0, work.part(1, 1));
  return path;
}

}  // namespace bitgrid
