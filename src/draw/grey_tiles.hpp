// A picture to draw over, in grey so that colours stand out.
#pragma once

#include "bitgrid/draw.hpp"
#include "draw/panels.hpp"

namespace bitgrid::draw {

/// The shade of one cell for each tile of a canvas.
class GreyTiles {
 public:
  /// Of a file that has a raster.
  static GreyTiles of_file(const Canvas& canvas, const std::optional<Panels>& panels,
                           const MapFile& file);
  /// Of the values of a grid.
  static GreyTiles of_values(const Canvas& canvas, const std::optional<Panels>& panels,
                             const GridView& image, const Progress& progress);

  /// Whether it has no more than two shades.
  [[nodiscard]] bool is_a_mask() const;

  /// With the contrast stretched, since a sensor seldom fills its type. Nodata is left as it is.
  void paint(Canvas& canvas) const;

 private:
  std::vector<float> shades_;  // NaN where there is none.
};

}  // namespace bitgrid::draw
