#include <fmt/format.h>

#include "blobs/access.hpp"
#include "grid/advice.hpp"

namespace bitgrid {
namespace {

// A blob that holds most of the grid and touches all its edges is usually the background.
bool has_background(const Blobs& blobs) {
  const GridView& grid = blobs.grid();
  if (blobs.largest_area() <= grid.rows() * grid.cols() / 2) return false;
  const BlobTable table = blobs.table();
  const auto i =
      static_cast<std::size_t>(std::ranges::max_element(table.area) - table.area.begin());
  return table.row_stop[i] - table.row_start[i] == grid.rows() &&
         table.col_stop[i] - table.col_start[i] == grid.cols();
}

// The usual cause of a flood fill that keeps nothing.
std::vector<Note> notes_on_untouched(const GridView& grid, const BlobOptions& options) {
  std::vector<Note> notes;
  for (const End& end : options.touching) {
    if (end.cells.size() != 1) continue;
    const Cell cell = end.cells.front();
    const BlobOptions unfiltered{.connectivity = options.connectivity,
                                 .fill_holes = options.fill_holes,
                                 .threads = options.threads,
                                 .progress = options.progress,
                                 .by = options.by};
    if (blob_area(grid, cell, unfiltered) > 0) continue;
    notes.push_back({Note::Kind::hint,
                     fmt::format("the cell to touch, {},{}, is not selected, so no blob holds it",
                                 cell.row, cell.col)});
    break;
  }
  return notes;
}

}  // namespace

std::vector<Note> notes_on(const Blobs& blobs) {
  const Map* map = blobs.grid().internal.map;
  const BlobOptions& options = BlobsAccess::options(blobs);
  if (blobs.count() == 0) return notes_on_untouched(blobs.grid(), options);
  if (map == nullptr || !map->internal.is_picture || options.by != By::selection ||
      !has_background(blobs))
    return {};
  detail::Message hint =
      "one blob holds most of the picture and touches all its edges; if that is the background, "
      "try ";
  return {{Note::Kind::hint, hint += to_select_the_others(*map)}};
}

}  // namespace bitgrid
