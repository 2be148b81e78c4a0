// A volume as three flat views in one picture, to scale:
//   from the front   from the right side, with planes going right
//   from the top, with planes going down
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/canvas.hpp"
#include "grid/ends.hpp"

namespace bitgrid::draw {

/// The slices through the middle, or all that lies behind each tile.
enum class Shows { slices, all_depths };

class Panels {
 public:
  struct View {
    Axis down, across, through;
    Cell origin;  ///< Its first tile.
  };

  explicit Panels(const GridView& volume);

  /// None for a flat grid.
  static std::optional<Panels> of(const GridView& grid) {
    return grid.internal.volume ? std::optional(Panels(grid)) : std::nullopt;
  }

  /// With nothing between the views, except marks where each is cut if they are slices.
  [[nodiscard]] Canvas canvas(std::string title, Shows shows) const;

  [[nodiscard]] const std::array<View, 3>& views() const { return views_; }

  [[nodiscard]] int view_at(Cell tile) const {
    return tile.row >= tiles_.row ? 2 : (tile.col >= tiles_.col ? 1 : 0);
  }

  /// The cell that the slices go through.
  [[nodiscard]] Voxel middle() const { return {size_.plane / 2, size_.row / 2, size_.col / 2}; }

  /// The first tile of a cell, or the one after the last of the cell before it.
  [[nodiscard]] Cell corner_of(const View& view, Voxel cell) const;
  /// The tile in its middle.
  [[nodiscard]] Cell tile_of(const View& view, Voxel cell) const;

  /// Calls visit(tile, column) for each tile that shows a cell of this stacked row: in the slices,
  /// or else in each of up to 64 layers behind it.
  void for_each_tile(std::int64_t row, Shows shows,
                     const std::function<void(std::size_t tile, std::int64_t col)>& visit) const;

  /// Colours each tile by the share of selected cells that it shows.
  void paint_cells(Canvas& canvas, const GridView& volume, Shows shows, Colour unselected,
                   Colour selected, const Progress& progress) const;

 private:
  /// Along an axis: the tile that a cell's centre is in, and the tiles whose centres are in it.
  [[nodiscard]] std::int64_t tile_along(Axis axis, std::int64_t cell) const;
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> tiles_of(Axis axis, std::int64_t cell) const;

  detail::Extent extent_;
  Voxel size_, tiles_;
  Cell total_;
  std::array<View, 3> views_{};
};

}  // namespace bitgrid::draw
