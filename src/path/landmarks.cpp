// No way between two nodes is shorter than the difference of their costs to a third, a landmark.
// Each part of the core gets its own, and each new one is the node farthest from those before.
#include "path/hierarchy.hpp"

namespace bitgrid {
namespace {

// Here the core's nodes count from 0.
class Landmarks {
 public:
  Landmarks(Hierarchy& graph, Pulse& pulse)
      : graph_(graph),
        costs_(graph.landmarks.size(), unreachable),
        nearest_(costs_),
        pulse_(pulse) {
    const auto arcs = std::span(graph.leaving.arcs).subspan(graph.leaving.first[graph.core_begin]);
    double mean = 0;
    for (const Arc& arc : arcs) mean += static_cast<double>(arc.cost) / std::ssize(arcs);
    bucket_bits_ = std::bit_width(static_cast<std::uint64_t>(mean) | straight_cost) - 2;
  }

  void place() {
    for (NodeId first = 0; first < nearest_.size(); ++first) {
      if (nearest_[first] != unreachable) continue;
      NodeId landmark = first;
      for (std::size_t slot = 0; slot < LandmarkCosts().to.size(); ++slot) {
        spread_from(landmark);
        for (const NodeId node : reached_) {
          graph_.landmarks[node].to[slot] = costs_[node];
          nearest_[node] = std::min(nearest_[node], std::exchange(costs_[node], unreachable));
        }
        landmark = std::ranges::max(reached_, {}, [&](NodeId node) { return nearest_[node]; });
      }
    }
  }

 private:
  struct Waiting {
    Cost cost;
    NodeId node;
  };

  // A bucket is not sorted, so a node may be taken twice; but that is cheaper than a heap.
  void spread_from(NodeId landmark) {
    reached_.clear();
    std::size_t last = 0;
    const auto offer = [&](NodeId node, Cost cost) {
      if (cost >= costs_[node]) return;
      if (costs_[node] == unreachable) reached_.push_back(node);
      const auto bucket = static_cast<std::size_t>(cost >> bucket_bits_);
      if (bucket >= buckets_.size()) buckets_.resize(2 * bucket + 1);
      last = std::max(last, bucket);
      buckets_[bucket].push_back({costs_[node] = cost, node});
    };
    offer(landmark, 0);
    const NodeId begin = graph_.core_begin;
    for (std::size_t bucket = 0; bucket <= last; buckets_[bucket++].clear()) {
      for (std::size_t i = 0; i < buckets_[bucket].size(); ++i, pulse_.step()) {
        const Waiting next = buckets_[bucket][i];
        if (next.cost != costs_[next.node]) continue;
        for (const Arc& arc : graph_.arcs_from(begin + next.node))
          offer(arc.to - begin, next.cost + arc.cost);
      }
    }
  }

  Hierarchy& graph_;
  std::vector<Cost> costs_, nearest_;
  std::vector<NodeId> reached_;
  std::vector<std::vector<Waiting>> buckets_;
  int bucket_bits_ = 0;
  Pulse& pulse_;
};

}  // namespace

void add_landmarks(Hierarchy& graph, Pulse& pulse) {
  graph.landmarks.resize(graph.cells.size() - graph.core_begin);
  Landmarks(graph, pulse).place();
}

}  // namespace bitgrid
