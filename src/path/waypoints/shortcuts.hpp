#pragma once

#include "grid/cell_sides.hpp"
#include "path/spread/room.hpp"

namespace bitgrid {

/// Says whether a straight line may replace a part of a path. Its cells go by their numbers.
class Shortcuts {
 public:
  /// The terrain holds the path, and the walls that are within reach of either disc.
  Shortcuts(std::vector<Cell> path, Terrain terrain, const Disc& disc, const Disc& preferred,
            bool cuts_corners, const Work& work);

  [[nodiscard]] std::int64_t last() const { return std::ssize(path_) - 1; }

  /// In the world, if that is known.
  [[nodiscard]] double length(std::int64_t from, std::int64_t to) const;

  [[nodiscard]] bool allow(std::int64_t from, std::int64_t to);

 private:
  struct Limit {
    simd::CostPlane costs;
    std::vector<double> steps;  // What each of the path's costs.
  };

  [[nodiscard]] std::int64_t index_of(Cell cell) const {
    return cell.row * terrain_.extent.cols + cell.col;
  }
  [[nodiscard]] double cost_of(simd::CostPlane costs, std::int64_t from, std::int64_t to) const;
  void add_limit(simd::CostPlane costs);
  [[nodiscard]] bool keeps_its_room(std::int64_t from, std::int64_t to) const;

  std::vector<Cell> path_;  // In the terrain's box.
  Terrain terrain_;
  Disc disc_, preferred_;
  bool cuts_corners_;
  Pulse pulse_;
  std::vector<CellSides> sides_;  // Of each row.
  CellCosts raised_;
  std::vector<Limit> limits_;
  std::vector<double> room_;  // The clearance of each of the path's cells, if one is preferred.
};

}  // namespace bitgrid
