#include <numeric>

#include "path/hierarchy.hpp"

namespace bitgrid {
namespace {

class Contraction {
 public:
  Contraction(const Subgoals& subgoals, Rule rule, Pulse& pulse)
      : edges_(subgoals.cells().size()),
        state_(edges_.size(), State::untried),
        from_start_(edges_.size(), far),
        pulse_(pulse) {
    std::vector<Cell> ends;
    for (std::vector<Edge>& edges : edges_) edges.reserve(4);
    for (NodeId node = 0; node < edges_.size(); ++node, pulse_.step()) {
      const Cell cell = subgoals.cells()[node];
      ends.clear();
      subgoals.find_legs(cell, true, ends);
      for (const Cell end : ends) {
        const NodeId other = subgoals.id_of(end);
        edges_[node].push_back({other, no_node, free_cost(rule, cell, end)});
        edges_[other].push_back({node, no_node, free_cost(rule, cell, end)});
      }
    }
  }

  // No two neighbours go in one round, which keeps the hierarchy shallow. Rounds go on while they
  // shrink the graph by enough to repay them.
  void run() {
    std::vector<NodeId> left(edges_.size());
    std::iota(left.begin(), left.end(), 0);
    for (std::size_t most_edges = 4; !left.empty();
         most_edges = std::min(2 * most_edges, busiest)) {
      for (const NodeId node : left) {
        if (state_[node] != State::untried || edges_[node].size() > most_edges) continue;
        find_shortcuts(node) ? remove(node) : void(state_[node] = State::too_costly);
        pulse_.step();
      }
      const std::size_t gone = std::erase_if(left, [&](NodeId node) {
        if (state_[node] == State::changed) state_[node] = State::untried;
        return state_[node] == State::gone;
      });
      if (most_edges == busiest && gone * 16 <= left.size()) return;
    }
  }

  Hierarchy result() {
    Hierarchy graph{.first_edge = {0}};
    NodeId core = 0;
    for (NodeId node = 0; node < edges_.size(); ++node) {
      graph.first_edge.push_back(graph.first_edge.back() + edges_[node].size());
      graph.core_index.push_back(state_[node] == State::gone ? no_node : core++);
    }
    graph.edges.reserve(graph.first_edge.back());
    for (const auto& edges : edges_)
      graph.edges.insert(graph.edges.end(), edges.begin(), edges.end());
    graph.landmarks.resize(core);
    return graph;
  }

 private:
  enum class State : std::uint8_t { untried, too_costly, changed, gone };
  static constexpr Cost far = unreachable / 2;
  static constexpr std::size_t busiest = 16;

  struct Shortcut {
    NodeId from, to;
    Cost cost;
  };

  // Whether one or two other edges join the start to `end` at no more than `cost`.
  [[nodiscard]] bool has_witness(NodeId end, Cost cost) const {
    return from_start_[end] <= cost || std::ranges::any_of(edges_[end], [&](const Edge& edge) {
             return from_start_[edge.to] + edge.cost <= cost;
           });
  }

  // False if the node would need more shortcuts than it has edges.
  bool find_shortcuts(NodeId node) {
    const std::vector<Edge>& edges = edges_[node];
    shortcuts_.clear();
    for (std::size_t i = 0; i + 1 < edges.size() && shortcuts_.size() <= edges.size(); ++i) {
      const NodeId start = edges[i].to;
      for (const Edge& edge : edges_[start]) from_start_[edge.to] = edge.cost;
      from_start_[node] = far;
      for (std::size_t j = i + 1; j < edges.size(); ++j) {
        const Cost cost = edges[i].cost + edges[j].cost;
        if (!has_witness(edges[j].to, cost)) shortcuts_.push_back({start, edges[j].to, cost});
      }
      for (const Edge& edge : edges_[start]) from_start_[edge.to] = far;
    }
    return shortcuts_.size() <= edges.size();
  }

  void put(NodeId from, const Edge& edge) {
    const auto old = std::ranges::find(edges_[from], edge.to, &Edge::to);
    old == edges_[from].end() ? edges_[from].push_back(edge) : void(*old = edge);
  }

  void remove(NodeId node) {
    state_[node] = State::gone;
    for (const Edge& edge : edges_[node]) {
      std::vector<Edge>& theirs = edges_[edge.to];
      *std::ranges::find(theirs, node, &Edge::to) = theirs.back();
      theirs.pop_back();
      state_[edge.to] = State::changed;
    }
    for (const Shortcut& shortcut : shortcuts_) {
      put(shortcut.from, {shortcut.to, node, shortcut.cost});
      put(shortcut.to, {shortcut.from, node, shortcut.cost});
    }
  }

  std::vector<std::vector<Edge>> edges_;
  std::vector<State> state_;
  std::vector<Cost> from_start_;
  std::vector<Shortcut> shortcuts_;
  Pulse& pulse_;
};

}  // namespace

Hierarchy contract(const Subgoals& subgoals, Rule rule, const Work& work) {
  Pulse pulse(work, 4 * static_cast<double>(subgoals.cells().size()));
  Contraction contraction(subgoals, rule, pulse);
  contraction.run();
  return contraction.result();
}

}  // namespace bitgrid
