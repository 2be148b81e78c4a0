#pragma once

#include "base/heap.hpp"
#include "base/scratch.hpp"
#include "path/hierarchy.hpp"
#include "path/query.hpp"

namespace bitgrid {

/// Searches a Hierarchy. It climbs from both ends, and then runs A* through the core, until that
/// can join them no more cheaply. One thread at a time.
class GraphSearch {
 public:
  GraphSearch(const CornerGraph& corners, const Hierarchy& graph, Rule rule);

  /// Between two open cells of the framed grid.
  Found find(Cell start, Cell goal, bool with_cells);

 private:
  static constexpr Cost far = unreachable / 2;

  struct Waiting {
    Cost key;
    NodeId node;
    std::uint32_t stamp;  ///< The low bits of its cost, which show whether that has fallen since.
  };

  /// What the search from one end knows.
  struct Front {
    std::vector<Cost> costs;
    std::vector<NodeId> before;
    std::vector<NodeId> touched;  ///< After the climb, by rank.
  };

  /// No node can reach the goal for less than its cost to a landmark lies outside these.
  struct GoalCosts {
    LandmarkCosts most, least;

    [[nodiscard]] Cost from(const LandmarkCosts& own) const;
  };

  template <bool WithCells, class ArcsOf>
  void climb(Front& front, const ArcsOf& arcs_of);
  template <bool WithCells>
  void climb_from(Cell start, Cell goal);
  void meet_at(NodeId node);
  [[nodiscard]] std::span<const NodeId> in_core(const Front& front) const;
  [[nodiscard]] GoalCosts goal_costs() const;
  std::span<const NodeId> improve_from(NodeId node);
  void cross_core(Cell goal, bool with_cells);
  [[nodiscard]] std::vector<Cell> cells_between(Cell start, Cell goal) const;

  const CornerGraph& corners_;
  const Hierarchy& graph_;
  Rule rule_;
  Front forward_, backward_;
  std::vector<Arc> ends_;
  std::vector<Word> to_climb_, words_to_climb_;  // A bit for each node, and for each word of those.
  Heap<Waiting> queue_;
  Scratch<NodeId> improved_;
  Cost best_ = far;
  NodeId meeting_ = no_node;
};

}  // namespace bitgrid
