// A graph of corners, made quick to search. First nodes are *peeled*: those that no arc
// reaches, or leaves, can only begin or end a path. Then nodes are *contracted* while that is
// cheap: taken out, with shortcuts that keep the distances between the rest. A maze goes
// altogether; what is left of other maps is the *core*, where landmarks guide the search.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "bitgrid/detail/work.hpp"
#include "path/corner_graph.hpp"

namespace bitgrid {

/// A list of arcs for each node.
struct ArcLists {
  [[nodiscard]] NodeId size() const { return first.size() - 1; }
  [[nodiscard]] std::span<const Arc> operator[](NodeId node) const {
    return {arcs.data() + first[node], arcs.data() + first[node + 1]};
  }
  void end_list() { first.push_back(arcs.size()); }

  std::vector<std::size_t> first{0};
  std::vector<Arc> arcs;
};

struct alignas(64) LandmarkCosts {
  std::array<Cost, 8> to{};
};

/// Its nodes are numbered by *rank*: the peeled, the contracted, and then the core.
struct Hierarchy {
  /// The arcs to nodes of higher rank, or within the core.
  [[nodiscard]] std::span<const Arc> arcs_from(NodeId node) const { return leaving[node]; }
  /// Those from such nodes. Only the arcs of a peeled node go one way.
  [[nodiscard]] std::span<const Arc> arcs_to(NodeId node) const {
    return (node < arriving.size() ? arriving : leaving)[node];
  }

  std::vector<NodeId> rank_of;  ///< For each node of the corners' graph.
  std::vector<Cell> cells;
  ArcLists leaving, arriving;
  NodeId core_begin = 0;
  std::vector<LandmarkCosts> landmarks;  ///< For the core.
};

// A hierarchy is made by these, in turn.

/// `out` has the arcs from each node. The core is all that is not peeled; `core_edges` lists its
/// edges, and counts its nodes from 0.
Hierarchy peel(const CornerGraph& corners, const ArcLists& out, ArcLists& core_edges, Pulse& pulse);
void contract(Hierarchy& graph, const CornerGraph& corners, ArcLists core_edges, Pulse& pulse);
void add_landmarks(Hierarchy& graph, Pulse& pulse);

}  // namespace bitgrid
