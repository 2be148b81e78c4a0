#include "bitgrid/blobs.hpp"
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

}  // namespace

std::vector<Note> notes_on(const Blobs& blobs) {
  const Map* map = blobs.grid().internal.map;
  if (map == nullptr || !map->internal.is_picture || !has_background(blobs)) return {};
  detail::Message hint =
      "one blob holds most of the picture and touches all its edges; if that is the background, "
      "try ";
  return {{Note::Kind::hint, hint += to_select_the_others(*map)}};
}

}  // namespace bitgrid
