#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "bitgrid/grid.hpp"

namespace bitgrid {

struct WorldPoint {
  double x = 0;
  double y = 0;
};

/// What a GeoTIFF says of its coordinate system, and its value for nodata. These are not
/// interpreted, only passed on to the files made from it.
struct GeoTags {
  std::vector<std::uint16_t> keys;
  std::vector<double> doubles;
  std::string text;
  std::optional<double> nodata;
};

/// The size of cells, and perhaps their place, in the world.
struct Transform {
  /// {a, b, c, d, e, f}: the top-left corner of a cell is at x = a·col + b·row + c,
  /// y = d·col + e·row + f.
  std::array<double, 6> coefficients{1, 0, 0, 0, 1, 0};
  /// False if only the size of cells is known.
  bool placed = false;
  /// x and y are longitude and latitude. Areas are then square metres on the WGS 84 ellipsoid,
  /// and there are no lengths.
  bool degrees = false;
  /// Of x and y, such as "m"; empty if unknown.
  std::string unit{};
  std::optional<GeoTags> geo_tags{};

  /// Square cells with no place.
  static Transform of_cell_size(double size);

  [[nodiscard]] double cell_width() const;
  [[nodiscard]] double cell_height() const;
  [[nodiscard]] double cell_area(std::int64_t row) const;

  /// A whole row and column give that cell's centre.
  [[nodiscard]] WorldPoint to_world(double row, double col) const;

  /// The cell that holds the point. It may lie outside the grid.
  [[nodiscard]] Cell to_cell(WorldPoint point) const;
};

}  // namespace bitgrid
