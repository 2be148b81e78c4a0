#include <numeric>

#include "path/hierarchy.hpp"

namespace bitgrid {
namespace {

// Ranks the nodes that are peeled, in waves. On slanted walls that is most of them. Each wave
// lengthens the searches' climbs, so it stops once they are small.
void rank_peeled(const CornerGraph& corners, const ArcLists& out, Hierarchy& graph, Pulse& pulse) {
  std::vector<NodeId> left(corners.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<std::uint8_t> stays(corners.size(), 1);
  std::vector<std::uint8_t> reached(corners.size());
  std::vector<std::uint8_t> leads_on(corners.size());
  for (std::size_t gone = left.size(); 16 * gone > left.size();) {
    for (const NodeId node : left) reached[node] = 0;
    for (const NodeId node : left) {
      std::uint8_t any = 0;
      for (const Arc& arc : out[node]) {
        any |= stays[arc.to];
        reached[arc.to] = 1;
      }
      leads_on[node] = any;
      pulse.step();
    }
    gone = std::erase_if(left, [&](NodeId node) {
      if ((stays[node] = reached[node] & leads_on[node]) != 0) return false;
      graph.rank_of[node] = graph.cells.size();
      graph.cells.push_back(corners.cell_of(node));
      return true;
    });
  }
}

// The nodes that are left of one cell become one, with edges that go both ways. An arc is a true
// way in either direction, so no distance changes; but far fewer shortcuts are needed.
void rank_the_rest(const CornerGraph& corners, Hierarchy& graph) {
  graph.core_begin = graph.cells.size();
  for (NodeId node = 0; node < corners.size(); ++node) {
    if (graph.rank_of[node] != no_node) continue;
    if (graph.cells.size() == graph.core_begin || graph.cells.back() != corners.cell_of(node))
      graph.cells.push_back(corners.cell_of(node));
    graph.rank_of[node] = graph.cells.size() - 1;
  }
}

}  // namespace

Hierarchy peel(const CornerGraph& corners, const ArcLists& out, ArcLists& core_edges,
               Pulse& pulse) {
  Hierarchy graph{.rank_of = std::vector(corners.size(), no_node)};
  graph.cells.reserve(corners.size());
  if (corners.is_directed()) rank_peeled(corners, out, graph, pulse);
  rank_the_rest(corners, graph);

  // Each arc is sorted under its lower end, or under both in the core.
  const NodeId peeled = graph.core_begin;
  const auto for_each_arc = [&](const auto& put) {
    for (NodeId node = 0; node < corners.size(); ++node, pulse.step()) {
      const NodeId from = graph.rank_of[node];
      for (const Arc& arc : out[node]) {
        const NodeId to = graph.rank_of[arc.to];
        if (from < peeled || to < peeled) {
          put(from < to ? graph.leaving : graph.arriving, std::min(from, to), std::max(from, to),
              arc.cost);
          continue;
        }
        put(core_edges, from - peeled, to - peeled, arc.cost);
        put(core_edges, to - peeled, from - peeled, arc.cost);
      }
    }
  };
  // A counting sort. Node n is counted at n + 2, so the sums leave its start at n + 1, and placing
  // its arcs moves that on to its end: the start of the next node.
  graph.leaving.first = graph.arriving.first = std::vector<std::size_t>(peeled + 2);
  core_edges.first.assign(graph.cells.size() - peeled + 2, 0);
  for_each_arc([](ArcLists& lists, NodeId own, NodeId, Cost) { ++lists.first[own + 2]; });
  const std::array all{&graph.leaving, &graph.arriving, &core_edges};
  for (ArcLists* lists : all) {
    std::partial_sum(lists->first.begin(), lists->first.end(), lists->first.begin());
    lists->arcs.resize(lists->first.back());
  }
  for_each_arc([](ArcLists& lists, NodeId own, NodeId other, Cost cost) {
    lists.arcs[lists.first[own + 1]++] = {other, no_node, cost};
  });
  for (ArcLists* lists : all) lists->first.pop_back();
  return graph;
}

}  // namespace bitgrid
