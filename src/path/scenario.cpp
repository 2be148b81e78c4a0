#include "bitgrid/scenario.hpp"

#include <fmt/format.h>

#include <cmath>

#include "bitgrid/detail/checks.hpp"
#include "grid/band_reader.hpp"
#include "path/markers.hpp"

namespace bitgrid {

bool Scenario::agrees(std::size_t query, double length) const {
  const double expected = lengths.at(query);
  if (std::isinf(expected) || std::isinf(length)) return expected == length;
  return std::abs(length - expected) <= std::max(1e-5 * expected, two_decimals ? 0.0051 : 0);
}

ScenarioScore score_scenario(Scenario scenario, const GridView& grid,
                             const ScenarioOptions& options) {
  extent_of(grid).expect_flat("a scenario");
  check_same_length("starts", scenario.starts.size(), "lengths", scenario.lengths.size());
  const WholeGrid open(with_markers_open(grid), Work(options.threads));
  const PathFinder finder(*open, {.moves = Moves::eight,
                                  .cut_corners = options.cut_corners,
                                  .threads = options.threads,
                                  .progress = options.progress});
  ScenarioScore score{std::move(scenario)};
  const Scenario& given = score.scenario;
  score.lengths = finder.lengths(given.starts, given.goals);
  for (std::size_t i = 0; i < score.lengths.size(); ++i) {
    const Cell start = given.starts[i];
    const Cell goal = given.goals[i];
    if (!open->at(start) || !open->at(goal)) {
      ++score.skipped;
    } else if (!given.agrees(i, score.lengths[i]) && ++score.mismatches == 1) {
      score.notes.push_back(
          {Note::Kind::warning, fmt::format("the first mismatch: from {},{} to {},{} the length is "
                                            "{}, but the scenario gives {}",
                                            start.row, start.col, goal.row, goal.col,
                                            score.lengths[i], given.lengths[i])});
    }
  }
  if (2 * score.skipped > std::ssize(score.lengths)) {
    score.notes.push_back(
        {Note::Kind::hint, "most queries have an end on a wall; are the right cells selected?"});
  }
  return score;
}

}  // namespace bitgrid
