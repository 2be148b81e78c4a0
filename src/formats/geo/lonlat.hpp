// A raster's cell corners in longitude and latitude, on WGS 84.
#pragma once

#include <span>

#include "formats/geo/system.hpp"

namespace bitgrid::io {

class LonLat {
 public:
  /// Throws InvalidArgument, about `file`, if PROJ knows no way from this place.
  LonLat(Transform place, Cell size, std::string file);

  /// Converts a closed ring of corners. A side that would bend by over a twentieth of a cell gets
  /// points in between. Longitudes never jump, and so may pass ±180. Returns their middle, which is
  /// within half a turn of `near`, or else of the raster's own.
  /// Throws InvalidArgument if a corner is off the globe, or the ring goes round a pole.
  double convert(std::span<const Cell> corners, std::optional<double> near,
                 std::vector<WorldPoint>& ring) const;

 private:
  [[noreturn]] void refuse(const std::string& cause) const;
  [[nodiscard]] WorldPoint converted(WorldPoint point) const;
  [[nodiscard]] WorldPoint corner_at(Cell corner, double near) const;
  void add_side(Cell from, Cell to, std::vector<WorldPoint>& ring) const;

  Transform place_;
  std::string file_;
  Proj proj_;
  Proj::Object conversion_;  // Null for degrees in no known system.
  double cell_metres_ = 0;
  double centre_ = 0;  // The longitude of the raster's middle.
};

}  // namespace bitgrid::io
