// Shortest paths through a volume. Its cells are stacked.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bitgrid/detail/work.hpp"
#include "bitgrid/path.hpp"
#include "grid/cell_sides.hpp"
#include "simd/spread.hpp"

namespace bitgrid {

class VolumeSearch {
 public:
  VolumeSearch(const Grid& open, const detail::Extent& extent, const CellSides& sides,
               const PathOptions& options);

  /// Spreads from open cells until it has settled the nearest goal, which it returns, or all cells.
  /// It takes 8 bytes for each cell near those that it reaches.
  std::optional<Cell> run(std::span<const Cell> starts, std::span<const Cell> goals,
                          const Work& work);

  /// From a start to a cell that is settled.
  [[nodiscard]] std::vector<Cell> way_to(Cell goal) const;

  /// In place of run(): the length to every cell.
  Buffer<double> lengths_from(std::span<const Cell> starts, const Work& work) &&;

 private:
  std::optional<Cell> spread(std::span<const Cell> starts, std::span<const Cell> goals,
                             const Work& work);
  [[nodiscard]] simd::Reached place_of(Cell cell) const;
  [[nodiscard]] double length_at(std::int64_t cell) const { return spread_.coded(lengths_[cell]); }

  detail::Extent extent_;
  Grid open_, unsettled_;  // With a closed cell all round.
  Buffer<double> lengths_;
  std::int64_t open_cells_;
  simd::Spread spread_{};
};

/// The sum of its steps.
double length_along(std::span<const Cell> cells, const detail::Extent& extent,
                    const CellSides& sides);

}  // namespace bitgrid
