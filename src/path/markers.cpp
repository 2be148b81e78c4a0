#include "path/markers.hpp"

#include "grid/band_reader.hpp"

namespace bitgrid {

std::optional<End> or_marked(const std::optional<End>& given, const GridView& grid,
                             std::vector<Cell> Markers::*which) {
  const MapDetails* details = grid.internal.details;
  if (given || details == nullptr || (details->markers.*which).empty()) return given;
  return End(details->markers.*which);
}

Ends default_ends(const GridView& grid) {
  return {or_marked({}, grid, &Markers::start).value_or(Cell{}),
          or_marked({}, grid, &Markers::goal).value_or(Cell{grid.rows() - 1, grid.cols() - 1})};
}

// A file that streams has no markers.
GridView with_markers_open(const GridView& grid) {
  const MapDetails* details = grid.internal.details;
  const Grid* cells = BandReader(grid).grid();
  if (details == nullptr || cells == nullptr) return grid;
  std::optional<Map> copy;
  for (const auto* markers : {&details->markers.start, &details->markers.goal}) {
    for (const Cell cell : *markers) {
      if (cells->at(cell) || !cells->contains(cell)) continue;
      if (!copy) copy = Map{*details, *cells};
      copy->grid.set(cell);
    }
  }
  if (!copy) return grid;
  return std::move(*copy);
}

}  // namespace bitgrid
