// Path queries with their known lengths. io.hpp reads them from files.
#pragma once

#include "bitgrid/path.hpp"

namespace bitgrid {

/// The queries of a Moving AI scenario.
struct Scenario {
  std::vector<Cell> starts, goals;
  std::vector<double> lengths;  ///< Infinite where the goal is unreachable.
  bool two_decimals = false;

  /// Whether a length equals that of a query, as far as the file's digits can say.
  [[nodiscard]] bool agrees(std::size_t query, double length) const;
};

struct ScenarioOptions {
  bool cut_corners = false;
  int threads = 0;  ///< 0 means all.
  Progress progress{};
};

struct ScenarioScore {
  Scenario scenario;
  std::vector<double> lengths{};  ///< Ours, one a query.
  std::int64_t skipped = 0;       ///< Queries with an end on a closed cell.
  std::int64_t mismatches = 0;    ///< Of the others.
  std::vector<Note> notes{};
};

/// Answers the queries with 8 moves, as one PathFinder does, and compares the lengths.
[[nodiscard]] ScenarioScore score_scenario(Scenario scenario, const GridView& grid,
                                           const ScenarioOptions& options = {});

}  // namespace bitgrid
