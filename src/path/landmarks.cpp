// No way between two nodes is shorter than the difference of their costs to a third, a landmark.
// Each part of the core gets its own, and each new one is the node farthest from those before.
#include "base/heap.hpp"
#include "path/hierarchy.hpp"

namespace bitgrid {
namespace {

// Sets the costs to one landmark, and returns the nodes that it reaches, nearest first.
std::vector<NodeId> spread_from(NodeId landmark, std::size_t slot, Hierarchy& graph,
                                std::vector<Cost>& best, Pulse& pulse) {
  struct Waiting {
    Cost key;
    NodeId node;
  };
  std::vector<NodeId> reached;
  Heap<Waiting> queue;
  queue.push({best[landmark] = 0, landmark});
  while (!queue.empty()) {
    const Waiting next = queue.pop();
    if (next.key != best[next.node]) continue;
    reached.push_back(next.node);
    graph.landmarks[graph.core_index[next.node]].to[slot] = next.key;
    pulse.step();
    for (const Edge& edge : graph.edges_of(next.node)) {
      const Cost cost = next.key + edge.cost;
      if (cost < best[edge.to]) queue.push({best[edge.to] = cost, edge.to});
    }
  }
  for (const NodeId node : reached) best[node] = unreachable;
  return reached;
}

}  // namespace

void add_landmarks(Hierarchy& graph, const Work& work) {
  const std::size_t slots = LandmarkCosts().to.size();
  Pulse pulse(work, static_cast<double>(slots * graph.landmarks.size()));
  std::vector<Cost> best(graph.core_index.size(), unreachable);
  std::vector<Cost> nearest = best;
  for (NodeId first = 0; first < best.size(); ++first) {
    if (graph.core_index[first] == no_node || nearest[first] != unreachable) continue;
    NodeId landmark = first;
    for (std::size_t slot = 0; slot < slots; ++slot) {
      const std::vector<NodeId> part = spread_from(landmark, slot, graph, best, pulse);
      for (const NodeId node : part) {
        nearest[node] = std::min(nearest[node], graph.landmarks[graph.core_index[node]].to[slot]);
      }
      landmark = *std::ranges::max_element(part, {}, [&](NodeId node) { return nearest[node]; });
    }
  }
}

}  // namespace bitgrid
