#pragma once

#include "base/heap.hpp"
#include "path/hierarchy.hpp"
#include "path/query.hpp"

namespace bitgrid {

/// Searches a Hierarchy. It climbs from the goal to the core, and then runs A* from the start, up
/// and through the core, until it can meet the first search no more cheaply. One thread at a time.
class GraphSearch {
 public:
  GraphSearch(const Subgoals& subgoals, const Hierarchy& graph, Rule rule);

  /// Between two open cells of the framed grid.
  Found find(Cell start, Cell goal, bool with_cells);

 private:
  struct Waiting {
    Cost key;
    NodeId node;
  };

  /// What the search from one end knows of a node.
  struct Visit {
    Cost cost = unreachable;
    Cost estimate = 0;
    NodeId before = no_node;
    bool settled = false;
  };

  struct Front {
    std::vector<Visit> visits;
    std::vector<NodeId> touched;
  };

  template <class Estimate>
  void offer(Front& front, NodeId node, NodeId before, Cost cost, Estimate&& estimate);
  template <class Estimate>
  void begin(Front& front, Cell end, Estimate&& estimate);
  void climb_from(Cell goal);
  [[nodiscard]] Cost estimate(NodeId node, Cell goal) const;
  [[nodiscard]] std::vector<Cell> cells_through(NodeId meeting, Cell start, Cell goal) const;

  const Subgoals& subgoals_;
  const Hierarchy& graph_;
  Rule rule_;
  Front forward_, backward_;
  Heap<Waiting> queue_;
  std::vector<Cell> ends_;
  LandmarkCosts goal_costs_;
};

}  // namespace bitgrid
