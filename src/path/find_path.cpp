#include "path/diagnose.hpp"
#include "path/markers.hpp"
#include "path/search.hpp"

namespace bitgrid {

Path find_path(const GridView& grid, const End& start, const End& goal,
               const PathOptions& options) {
  const GridView open = with_markers_open(grid);
  const Work work = Work::of(options);
  if (BandReader(open).streams()) {
    const WholeGrid whole(open, work);
    return find_path({*whole, nullptr, open.transform()}, start, goal, options);
  }
  const std::vector<Cell> starts = cells_of(start, open, "the start");
  const std::vector<Cell> goals = cells_of(goal, open, "the goal");
  const Query query{starts, goals, rule_of(options)};
  const Disc disc = disc_of(open, options, start, goal);
  Path path = path_of(search(open, query, disc, work), open.transform());
  if (!path) diagnose(path, open, query, disc, options.world_radius > 0, work.part(1, 1));
  return path;
}

}  // namespace bitgrid
