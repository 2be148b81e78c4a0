#pragma once

#include <memory>
#include <mutex>

#include "path/graph_search.hpp"

namespace bitgrid {

/// A framed grid's graph, which any number of threads may search. The grid must outlive it.
class Prepared {
 public:
  enum class Graph { best, subgoals, jump_points };

  /// Only tests choose the graph, or ask which it is.
  Prepared(const Grid& framed, Rule rule, const Work& work, Graph wanted = Graph::best);

  /// What making one costs, in the unit of Found::effort; infinite if it cannot be made.
  [[nodiscard]] static double price(const Grid& framed, Rule rule);

  /// Between two open cells.
  [[nodiscard]] Found find(Cell start, Cell goal, bool with_cells);

  [[nodiscard]] Graph graph() const {
    return corners_->is_directed() ? Graph::jump_points : Graph::subgoals;
  }

 private:
  /// Makes `corners_`, and returns the arcs from its nodes.
  ArcLists choose_graph(const Grid& framed, Graph wanted, Pulse& pulse);

  Rule rule_;
  std::unique_ptr<CornerGraph> corners_;
  Hierarchy graph_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<GraphSearch>> idle_;
};

}  // namespace bitgrid
