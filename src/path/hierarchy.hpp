// The subgoal graph, made quick to search. Nodes are contracted while that is cheap: taken out,
// with shortcuts that keep the distances between the rest. A maze goes altogether; what is left of
// other maps is the *core*, where landmarks guide the search.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "bitgrid/detail/work.hpp"
#include "path/subgoals.hpp"

namespace bitgrid {

struct Edge {
  NodeId to;
  NodeId via;  ///< The node that a shortcut leaves out, or no_node for a leg.
  Cost cost;
};

struct alignas(64) LandmarkCosts {
  std::array<Cost, 8> to{};
};

struct Hierarchy {
  /// Of a contracted node, those to the nodes that outlasted it; of a core node, those in the core.
  [[nodiscard]] std::span<const Edge> edges_of(NodeId node) const {
    return {edges.data() + first_edge[node], edges.data() + first_edge[node + 1]};
  }

  std::vector<std::size_t> first_edge;
  std::vector<Edge> edges;
  std::vector<NodeId> core_index;        ///< no_node for a contracted node.
  std::vector<LandmarkCosts> landmarks;  ///< By core index.
};

/// The graph with its core, but no landmarks yet.
Hierarchy contract(const Subgoals& subgoals, Rule rule, const Work& work);

void add_landmarks(Hierarchy& graph, const Work& work);

}  // namespace bitgrid
