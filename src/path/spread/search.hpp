// Cheapest paths over a terrain, and shortest ones through a volume. Cells are those of its box,
// and stacked.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "path/spread/terrain.hpp"

namespace bitgrid {

class SpreadSearch {
 public:
  /// `open` and `costs` stand in for the terrain's own. A flat terrain must have costs.
  SpreadSearch(const Terrain& terrain, const Grid& open, const CellCosts& costs,
               const PathOptions& options);

  /// Spreads from open cells, in reading order, until it has settled the nearest goal, which it
  /// returns, or all cells. It takes 8 bytes for each cell near those that it reaches.
  std::optional<Cell> run(std::span<const Cell> starts, std::span<const Cell> goals,
                          const Work& work);

  /// From a start to a cell that is settled.
  [[nodiscard]] std::vector<Cell> way_to(Cell goal, const Work& work) const;

  /// In place of run(): the length to every cell.
  Buffer<double> lengths_from(std::span<const Cell> starts, const Work& work) &&;

 private:
  using Reached = simd::Reached;

  // A bit for each step to a cell from which one is reached at just its length.
  struct StepsBack {
    std::uint32_t down = 0;   // That cell is nearer.
    std::uint32_t level = 0;  // The step adds nothing.
  };

  [[nodiscard]] int step_count() const { return spread_.is_flat ? 9 : simd::step_count; }
  [[nodiscard]] Reached place_of(Cell cell) const;
  [[nodiscard]] Cell cell_at(Reached at) const {
    return {at.cell / extent_.cols, at.cell % extent_.cols};
  }
  [[nodiscard]] Reached after(Reached at, int step) const {
    return {at.cell + spread_.offsets[step].cell, at.bit + spread_.offsets[step].bit};
  }
  [[nodiscard]] double length_at(std::int64_t cell) const { return spread_.coded(lengths_[cell]); }

  void lay_steps(const Terrain& terrain, Moves moves);
  void aim_at(std::span<const Cell> goals);
  std::optional<Cell> spread(std::span<const Cell> starts, std::span<const Cell> goals,
                             const Work& work);
  [[nodiscard]] StepsBack steps_back(Reached at) const;
  [[nodiscard]] bool is_start(Reached at) const;
  [[nodiscard]] std::vector<Cell> way_off_plateau(Reached from, Buffer<std::uint8_t>& came,
                                                  Pulse& pulse) const;

  Extent extent_;
  Grid open_, unsettled_;  // With a closed cell all round.
  std::vector<Cell> starts_;
  Buffer<double> lengths_;
  double beyond_;  // The least length that is out of reach.
  double least_cost_;
  double shortest_side_ = 1;
  std::vector<double> sample_;
  std::int64_t open_cells_;
  simd::Spread spread_{};
};

}  // namespace bitgrid
