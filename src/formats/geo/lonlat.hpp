// A raster's cell corners in longitude and latitude, on WGS 84.
#pragma once

#include <span>

#include "formats/geo/system.hpp"

namespace bitgrid::io {

class LonLat {
 public:
  /// Throws InvalidArgument, about `file`, if PROJ knows no way from this place.
  LonLat(Transform place, std::string file);

  /// Converts a closed ring of corners. A side that would bend by over a twentieth of a cell gets
  /// points in between. Longitudes never jump, and so may pass ±180.
  /// Throws InvalidArgument if a corner has no longitude and latitude, or the ring goes round a
  /// pole.
  void convert(std::span<const Cell> corners, std::vector<WorldPoint>& ring) const;

 private:
  [[noreturn]] void refuse(const std::string& cause) const;
  [[nodiscard]] WorldPoint corner_at(Cell corner, double near) const;
  void add_side(Cell from, Cell to, std::vector<WorldPoint>& ring) const;

  Transform place_;
  std::string file_;
  Proj proj_;
  Proj::Object conversion_;  // Null for degrees in no known system.
  double cell_metres_ = 0;
};

}  // namespace bitgrid::io
