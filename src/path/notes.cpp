// What a path's search suggests about the question.
#include "bitgrid/detail/paths.hpp"
#include "grid/advice.hpp"
#include "grid/variety.hpp"
#include "path/markers.hpp"
#include "path/maze/margin.hpp"
#include "path/query.hpp"

namespace bitgrid {
namespace {

bool has_many_values(const GridView& grid) {
  if (grid.internal.map != nullptr) return grid.internal.map->internal.has_many_values;
  const ArrayView array = BandReader(grid).array();
  Variety variety;
  std::vector<Word> selected(words_for(array.cols));
  for (std::int64_t r = 0; r < array.rows; r += Variety::spacing_of(array.rows)) {
    const ArrayView row = part_of(array, {r, 0, r + 1, array.cols});
    pack_array(row, Packing::nonzero, selected.data());
    variety.see(row, selected.data());
  }
  return !variety.is_uniform();
}

std::optional<Note> hint_on_ends(const Path& path, const GridView& grid, const End& start,
                                 const End& goal, int threads) {
  if (path && grid.internal.map == nullptr) return {};
  const Work work(threads);
  const WholeGrid open(with_markers_open(grid), work);
  const auto on_walls = [&](const End& end) {
    return open_among(cells_of(end, grid, "an end"), *open).empty();
  };
  if (grid.internal.map == nullptr) {
    if (!on_walls(start) || !on_walls(goal)) return {};
    return Note{Note::Kind::hint,
                "both ends are on walls; the cells that are not zero are the open "
                "ones, so if 0 is open, invert the grid"};
  }
  const Map& map = *grid.internal.map;
  const bool may_be_maze = map.internal.is_picture && !grid.internal.volume;
  if (on_walls(start) && on_walls(goal)) {
    if (map.internal.has_own_rule && map.internal.select.empty() && !map.internal.inverted)
      return Note{Note::Kind::hint, "neither end is free: each is on a wall or in unknown space"};
    detail::Message hint = "both ends are on walls; if the wrong cells are selected, try ";
    hint += to_select_the_others(map);
    if (may_be_maze) hint += {"; for a drawn maze, add ", Option{"maze"}};
    return Note{Note::Kind::hint, hint};
  }
  if (!may_be_maze || !path || start.side || goal.side ||
      !maze::goes_round_a_maze(*open, path, work))
    return {};
  return Note{
      Note::Kind::hint,
      {"the path only runs round the picture's margin; for a drawn maze, add ", Option{"maze"}}};
}

}  // namespace

std::vector<Note> notes_on(const Path& path, const GridView& grid, const End& start,
                           const End& goal, const PathOptions& options) {
  std::vector<Note> notes = notes_on_moves(options.moves, options.cut_corners);
  for (const auto& [cells, name] : {std::pair(options.radius, "world_radius"),
                                    std::pair(options.clearance, "world_clearance")}) {
    if (cells > 0 && cells < 0.5 && grid.transform() != nullptr && !grid.transform()->degrees)
      notes.push_back(
          {Note::Kind::hint,
           {"less than half a cell keeps it from no wall; for world units, give ", Option{name}}});
  }
  if (options.cost) {
    std::ranges::copy(detail::notes_on_costs(grid, *options.cost), std::back_inserter(notes));
    if (!path && path.reason != Reason::too_costly && !options.cost->table.empty())
      notes.push_back(
          {Note::Kind::hint, {"the values that ", Option{"cost"}, " does not list are closed"}});
    return notes;
  }
  if (has_many_values(grid)) {
    notes.push_back(
        {Note::Kind::note,
         {"it holds several values, but each cell is only open or closed; if they are costs, give ",
          Option{"cost", "values"}}});
  }
  if (const auto hint = hint_on_ends(path, grid, start, goal, options.threads))
    notes.push_back(*hint);
  return notes;
}

}  // namespace bitgrid
