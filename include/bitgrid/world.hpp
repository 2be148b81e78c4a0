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

/// A coordinate system in the form of GeoTIFF's tags, and the source's value for nodata. They are
/// passed on to the files made from it.
struct GeoTags {
  std::vector<std::uint16_t> keys;
  std::vector<double> doubles;
  std::string text;
  std::optional<double> nodata;
};

namespace detail {

struct CoordinateSystem {
  std::string name;  ///< Empty if unknown.
  /// The ellipsoid of longitude and latitude, and their unit.
  double semi_major = 6378137;
  double flattening = 1 / 298.257223563;
  double degrees_per_unit = 1;
};

}  // namespace detail

/// The size of cells, and perhaps their place, in the world.
struct Transform {
  /// {a, b, c, d, e, f}: the top-left corner of a cell is at x = a·col + b·row + c,
  /// y = d·col + e·row + f.
  std::array<double, 6> coefficients{1, 0, 0, 0, 1, 0};
  /// False if only the size of cells is known.
  bool placed = false;
  /// x and y are longitude and latitude. Areas, and the lengths of paths, are then in metres on the
  /// file's ellipsoid, or else that of WGS 84. There are no other lengths.
  bool degrees = false;
  /// Of x and y, such as "m"; empty if unknown.
  std::string unit{};
  std::optional<GeoTags> geo_tags{};
  /// From one plane of a volume to the next; 0 for a flat grid.
  double cell_depth = 0;
  detail::CoordinateSystem internal{};  ///< Not promised.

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

namespace detail {

/// Whose square Transform::cell_area() gives: its unit, or "m" for degrees.
inline std::string length_unit(const Transform& world) { return world.degrees ? "m" : world.unit; }

inline bool is_placed(const Transform* world) { return world != nullptr && world->placed; }

}  // namespace detail
}  // namespace bitgrid
