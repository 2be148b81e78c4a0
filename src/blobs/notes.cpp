#include <fmt/format.h>

#include "blobs/access.hpp"
#include "blobs/measure/table.hpp"
#include "grid/advice.hpp"
#include "grid/places.hpp"

namespace bitgrid {
namespace {

bool touches_sides_that_meet(const BlobOptions& options) {
  const auto both = [&](Side near, Side far) {
    return std::ranges::count(options.touching, near, &End::side) != 0 &&
           std::ranges::count(options.touching, far, &End::side) != 0;
  };
  return (options.wrap.rows && both(Side::top, Side::bottom)) ||
         (options.wrap.cols && both(Side::left, Side::right)) ||
         (options.wrap.planes && both(Side::front, Side::back));
}

BlobOptions whole_blobs_of(const BlobOptions& options) {
  return {.connectivity = options.connectivity,
          .fill_holes = options.fill_holes,
          .threads = options.threads,
          .progress = options.progress,
          .by = options.by,
          .wrap = options.wrap};
}

// A blob that holds most of the grid and touches all its edges is usually the background.
bool has_background(const Blobs& blobs) {
  const GridView& grid = blobs.grid();
  const std::int64_t half = grid.rows() * grid.cols() / 2;
  if (const BlobOptions& options = BlobsAccess::options(blobs); detail::splits(options)) {
    return blobs.area() > half && has_background(Blobs(grid, whole_blobs_of(options)));
  }
  if (blobs.largest_area() <= half) return false;
  const BlobTable table = blobs.table();
  const Extent extent = extent_of(grid);
  const BlobTable::Integers& cells = cells_in(table);
  const auto i = static_cast<std::size_t>(std::ranges::max_element(cells) - cells.begin());
  return table.row_stop[i] - table.row_start[i] == extent.rows &&
         table.col_stop[i] - table.col_start[i] == extent.cols;
}

// The usual cause of a flood fill that keeps nothing.
std::vector<Note> notes_on_untouched(const GridView& grid, const BlobOptions& options) {
  std::vector<Note> notes;
  for (const End& end : options.touching) {
    if (end.cells.size() != 1) continue;
    const Cell cell = end.cells.front();
    if (blob_area(grid, cell, whole_blobs_of(options)) > 0) continue;
    notes.push_back({Note::Kind::hint,
                     fmt::format("the cell to touch, {}, is not selected, so no blob holds it",
                                 extent_of(grid).text_of(cell))});
    break;
  }
  BlobOptions whole = whole_blobs_of(options);
  whole.touching = options.touching;
  if (notes.empty() && detail::splits(options) && options.touching.size() > 1 &&
      count_blobs(grid, whole) > 0) {
    notes.push_back(
        {Note::Kind::hint,
         Message{"a blob touches them all, but none of its parts does; write its mask without ",
                 Option{"split", Option::On()}, ", and split that"}});
  }
  return notes;
}

}  // namespace

std::vector<Note> notes_on(const GridView& grid, const Measurements& measurements) {
  std::vector<Note> notes;
  const auto check = [&](const std::string& what, const GridView& image) {
    if (lie_together(grid, image, 0.5)) return;
    notes.push_back({Note::Kind::warning, what + " has another place in the world, but is measured "
                                                 "cell for cell; warp it onto this grid first"});
  };
  for (const auto& [name, image] : measurements.intensities)
    check(fmt::format("the image of {}_mean", name), image);
  if (measurements.within) check("the image of parents", *measurements.within);
  return notes;
}

std::vector<Note> notes_on(const Blobs& blobs) {
  const Map* map = blobs.grid().internal.map;
  const BlobOptions& options = BlobsAccess::options(blobs);
  if (blobs.count() == 0) return notes_on_untouched(blobs.grid(), options);
  if (touches_sides_that_meet(options)) {
    return {{Note::Kind::note,
             "two sides to touch meet where it wraps, so a blob may touch both without crossing; "
             "one that winds right round has no centroid along that axis"}};
  }
  if (map == nullptr || !map->internal.is_picture || options.by != By::selection ||
      !has_background(blobs))
    return {};
  detail::Message hint =
      "one blob holds most of the picture and touches all its edges; if that is the background, "
      "try ";
  return {{Note::Kind::hint, hint += to_select_the_others(*map)}};
}

}  // namespace bitgrid
