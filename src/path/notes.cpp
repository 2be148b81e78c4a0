// What a path's search suggests about the question.
#include "path/markers.hpp"
#include "path/query.hpp"

namespace bitgrid {
namespace {

// Whether the path is long, and yet never has a wall between it and the picture's edge.
bool keeps_to_margin(const Grid& grid, const Path& path) {
  const auto sees_edge = [&](Cell cell) {
    const Word* row = grid.row(cell.row).data();
    if (previous_bit(row, cell.col, false) < 0 ||
        next_bit(row, cell.col, grid.cols(), false) == grid.cols())
      return true;
    return std::ranges::any_of(std::array{-1, 1}, [&](int step) {
      Cell next = cell;
      while (grid.at(next)) next.row += step;
      return !grid.contains(next);
    });
  };
  const bool has_walls = grid.count() < grid.rows() * grid.cols() / 50 * 49;
  return has_walls && 2 * std::ssize(path.cells) > std::min(grid.rows(), grid.cols()) &&
         std::ranges::all_of(path.cells, sees_edge);
}

}  // namespace

std::vector<Note> notes_on_moves(Moves moves, bool cut_corners) {
  using detail::Option;
  if (!cut_corners || moves != Moves::four) return {};
  return {{Note::Kind::note,
           {Option{"cut_corners", Option::On()}, " does nothing with 4 moves; add ",
            Option{"moves", 8}}}};
}

std::vector<Note> notes_on(const Path& path, const GridView& grid, const End& start,
                           const End& goal, const PathOptions& options) {
  using detail::Option;
  std::vector<Note> notes = notes_on_moves(options.moves, options.cut_corners);
  const Map* map = grid.internal.map;
  if (map == nullptr) return notes;
  const WholeGrid open(with_markers_open(grid), Work(options.threads));
  const auto on_walls = [&](const End& end) {
    return open_among(cells_of(end, grid, "an end"), *open).empty();
  };
  const bool may_be_maze = map->internal.is_picture;
  if (on_walls(start) && on_walls(goal)) {
    detail::Message hint{"both ends are on walls; if the wrong cells are selected, try ",
                         Option{"invert", Option::On()}, " or ", Option{"select"}};
    if (may_be_maze) hint += {", and for a drawn maze, ", Option{"maze"}};
    notes.push_back({Note::Kind::hint, hint});
  } else if (may_be_maze && path && keeps_to_margin(*open, path)) {
    notes.push_back({Note::Kind::hint,
                     {"the path only runs round the picture's margin; for a drawn maze, add ",
                      Option{"maze"}}});
  }
  return notes;
}

}  // namespace bitgrid
