#include "path/markers.hpp"

#include "grid/band_reader.hpp"

namespace bitgrid {

std::optional<End> or_marked(const std::optional<End>& given, const GridView& grid,
                             std::vector<Cell> Markers::*which) {
  const Map* map = grid.internal.map;
  if (given || map == nullptr || (map->markers.*which).empty()) return given;
  return End(map->markers.*which);
}

Ends default_ends(const GridView& grid) {
  return {or_marked({}, grid, &Markers::start).value_or(Cell{}),
          or_marked({}, grid, &Markers::goal).value_or(Cell{grid.rows() - 1, grid.cols() - 1})};
}

// A file that streams has no markers.
GridView with_markers_open(const GridView& grid) {
  const Map* map = grid.internal.map;
  const Grid* cells = BandReader(grid).grid();
  if (map == nullptr || cells == nullptr || map->internal.unselected_markers.empty()) return grid;
  Grid copy = *cells;
  for (const Cell cell : map->internal.unselected_markers) {
    if (copy.contains(cell)) copy.set(cell);
  }
  return {std::move(copy), nullptr, grid.transform()};
}

}  // namespace bitgrid
