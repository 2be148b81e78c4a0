// A raster's cells in longitude and latitude, on WGS 84.
#pragma once

#include <span>

#include "formats/geo/system.hpp"

namespace bitgrid::io {

class LonLat {
 public:
  /// Outlines are closed rings of the corners of cells, and a line goes through their centres.
  enum class Shape { outlines, line };

  /// Throws InvalidArgument, about `file`, if PROJ knows no way from this place.
  LonLat(Transform place, Cell size, std::string file, Shape shape = Shape::outlines);

  /// Converts a ring or a line. A side that would bend by over a twentieth of a cell gets
  /// points in between. Longitudes never jump, and so may pass ±180. Returns their middle, which is
  /// within half a turn of `near`, or else of the raster's own.
  /// Throws InvalidArgument if a corner is off the globe, or the ring goes round a pole.
  double convert(std::span<const Cell> corners, std::optional<double> near,
                 std::vector<WorldPoint>& ring) const;

 private:
  // In cells, from the grid's top-left corner.
  struct Corner {
    double row, col;
  };

  [[noreturn]] void refuse(const std::string& cause) const;
  [[nodiscard]] WorldPoint converted(WorldPoint point) const;
  [[nodiscard]] WorldPoint corner_at(Corner corner, double near) const;
  void add_side(Corner from, Corner to, std::vector<WorldPoint>& ring) const;

  Transform place_;
  std::string file_;
  bool is_line_;
  Proj proj_;
  Proj::Object conversion_;  // Null for degrees in no known system.
  double cell_metres_ = 0;
  double centre_ = 0;  // The longitude of the raster's middle.
};

}  // namespace bitgrid::io
