#include "draw/blob_backdrop.hpp"

#include "blobs/access.hpp"
#include "draw/backdrop.hpp"
#include "draw/grey_tiles.hpp"
#include "formats/source.hpp"
#include "map/read.hpp"

namespace bitgrid::draw {
namespace {

// An array that needed no selection is a mask, and a raster of classes is no picture.
bool holds_shades(const detail::Origin& origin, io::Content content) {
  return origin.is_picture || content == io::Content::picture ||
         (content == io::Content::array && !origin.by_default);
}

std::optional<GreyTiles> shades_of_map(const Canvas& canvas, const GridView& grid,
                                       const Progress& progress) {
  const Map* map = grid.internal.map;
  if (map == nullptr || !grid.internal.values) return {};
  const bool is_of_an_array = grid.internal.values->file().empty();
  if (!holds_shades(map->internal, is_of_an_array ? io::Content::array : io::Content::classes))
    return {};
  try {
    return GreyTiles::of_values(canvas, Panels::of(grid), grid, progress);
  } catch (const FileError&) {
    return {};  // A map can be drawn after its file has gone.
  }
}

}  // namespace

bool paint_under_blobs(Canvas& canvas, const Blobs& blobs, const DrawOptions& options) {
  const GridView& grid = blobs.grid();
  const bool are_selected = BlobsAccess::options(blobs).by == By::selection;
  const io::Source* file =
      options.source == nullptr ? nullptr : &MapFileAccess::source(*options.source);
  const bool has_raster = file != nullptr && file->raster;
  const auto paints = [&](const std::optional<GreyTiles>& tiles) {
    if (tiles) tiles->paint(canvas);
    return tiles.has_value();
  };

  std::optional<GreyTiles> source;
  if (are_selected && has_raster &&
      holds_shades(GridView(*options.source).internal.map->internal,
                   file->raster->layout.content)) {
    source = GreyTiles::of_file(canvas, Panels::of(grid), *options.source);
    if (!source->is_a_mask() && !file->own_rule) return paints(source);
  }
  if (options.image)
    return paints(GreyTiles::of_values(canvas, Panels::of(grid), *options.image, options.progress));
  if (are_selected && !has_raster) {
    const std::optional<GreyTiles> own = shades_of_map(canvas, grid, options.progress);
    if (own && !own->is_a_mask()) return paints(own);
  }
  if (!paints(source)) paint_cells(canvas, grid, paper, paper, options.progress);
  return false;
}

}  // namespace bitgrid::draw
