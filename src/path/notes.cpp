// What a path's search suggests about the question.
#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/paths.hpp"
#include "grid/advice.hpp"
#include "grid/variety.hpp"
#include "path/markers.hpp"
#include "path/query.hpp"

namespace bitgrid {
namespace {

// For each column, the first wall that is met from the top or from the bottom.
std::vector<std::int64_t> first_walls(const Grid& open, bool from_top) {
  std::vector<std::int64_t> rows(open.cols(), from_top ? open.rows() : -1);
  Grid unmet(1, open.cols(), true);
  for (std::int64_t i = 0; i < open.rows(); ++i) {
    const std::int64_t r = from_top ? i : open.rows() - 1 - i;
    for (std::int64_t w = 0; w < open.words_per_row(); ++w) {
      for (Word met = unmet.row(0)[w] & ~open.row(r)[w]; met != 0; met &= met - 1)
        rows[64 * w + std::countr_zero(met)] = r;
      unmet.row(0)[w] &= open.row(r)[w];
    }
  }
  return rows;
}

// Whether no wall ever lies between the path and an edge, both along its row and along its column.
bool keeps_to_margin(const Grid& open, const Path& path) {
  const std::vector<std::int64_t> tops = first_walls(open, true);
  const std::vector<std::int64_t> bottoms = first_walls(open, false);
  std::vector<std::pair<std::int64_t, std::int64_t>> ends(open.rows());
  for (std::int64_t r = 0; r < open.rows(); ++r) {
    const Word* row = open.row(r).data();
    ends[r] = {next_bit(row, 0, open.cols(), false), previous_bit(row, open.cols() - 1, false)};
  }
  return std::ranges::all_of(path.cells, [&](Cell cell) {
    return open.contains(cell) && (cell.row < tops[cell.col] || cell.row > bottoms[cell.col]) &&
           (cell.col < ends[cell.row].first || cell.col > ends[cell.row].second);
  });
}

// A maze's largest wall spreads over a good part of the picture without filling it, unlike
// scattered obstacles or a lake. A path round it is about as long as it is wide.
bool goes_round_a_maze(const Grid& open, const Path& path, const Work& work) {
  if (!keeps_to_margin(open, path)) return false;
  Grid walls = open;
  walls.invert();
  const BlobTable wall = measure(walls, {.largest = 1, .threads = work.workers(INT32_MAX)});
  if (wall.size() == 0) return false;
  const Box box{wall.row_start[0], wall.col_start[0], wall.row_stop[0], wall.col_stop[0]};
  const std::int64_t cells = box.rows() * box.cols();
  return 10 * cells > open.rows() * open.cols() && 3 * wall.area[0] < 2 * cells &&
         std::ssize(path.cells) > std::min(box.rows(), box.cols());
}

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

}  // namespace

std::vector<Note> notes_on_moves(Moves moves, bool cut_corners) {
  using detail::Option;
  if (cut_corners && moves == Moves::six)
    return {
        {Note::Kind::note, {Option{"cut_corners", Option::On()}, " does nothing with 6 moves"}}};
  if (!cut_corners || moves != Moves::four) return {};
  return {{Note::Kind::note,
           {Option{"cut_corners", Option::On()}, " does nothing with 4 moves; add ",
            Option{"moves", 8}}}};
}

std::vector<Note> notes_on(const Path& path, const GridView& grid, const End& start,
                           const End& goal, const PathOptions& options) {
  using detail::Option;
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
  const Map* map = grid.internal.map;
  if (map == nullptr) return notes;
  const Work work(options.threads);
  const WholeGrid open(with_markers_open(grid), work);
  const auto on_walls = [&](const End& end) {
    return open_among(cells_of(end, grid, "an end"), *open).empty();
  };
  const bool may_be_maze = map->internal.is_picture && !grid.internal.volume;
  if (on_walls(start) && on_walls(goal)) {
    detail::Message hint = "both ends are on walls; if the wrong cells are selected, try ";
    hint += to_select_the_others(*map);
    if (may_be_maze) hint += {"; for a drawn maze, add ", Option{"maze"}};
    notes.push_back({Note::Kind::hint, hint});
  } else if (may_be_maze && path && !start.side && !goal.side &&
             goes_round_a_maze(*open, path, work)) {
    notes.push_back({Note::Kind::hint,
                     {"the path only runs round the picture's margin; for a drawn maze, add ",
                      Option{"maze"}}});
  }
  return notes;
}

}  // namespace bitgrid
