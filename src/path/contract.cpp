#include <memory_resource>
#include <numeric>

#include "path/hierarchy.hpp"

namespace bitgrid {
namespace {

class Contraction {
 public:
  Contraction(ArcLists lists, Pulse& pulse)
      : edges_(lists.size(), &memory_),
        state_(lists.size(), State::untried),
        from_start_(lists.size(), far),
        pulse_(pulse) {
    for (NodeId node = 0; node < lists.size(); ++node, pulse_.step()) {
      // Two cells may have been joined by several arcs.
      Arc* begin = lists.arcs.data() + lists.first[node];
      Arc* end = begin;
      for (const Arc& edge : lists[node]) {
        const bool is_new = std::exchange(from_start_[edge.to], edge.cost) == far;
        *end = edge;
        end += is_new ? 1 : 0;
      }
      edges_[node].reserve(end - begin + 1);
      edges_[node].assign(begin, end);
      leave(node);
    }
  }

  // An arc of jump points may pass other corners. The edges that make it up are shorter, so all can
  // go at once.
  void drop_needless_edges() {
    std::vector<std::pair<NodeId, NodeId>> needless;
    for (NodeId node = 0; node < edges_.size(); ++node) {
      pulse_.step(std::ssize(edges_[node]));
      start_at(node);
      for (const Arc& edge : edges_[node]) {
        if (edge.to > node && has_detour(edge.to, edge.cost)) needless.emplace_back(node, edge.to);
      }
      leave(node);
    }
    for (const auto& [one, other] : needless) {
      drop(one, other);
      drop(other, one);
    }
  }

  // No two neighbours go in one round, which keeps the hierarchy shallow. Rounds go on while they
  // shrink the graph by enough to repay them. Returns the nodes as they went, and then the rest.
  std::vector<NodeId> run() {
    constexpr std::size_t busiest = 16;
    std::vector<NodeId> left(edges_.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<NodeId> order;
    order.reserve(left.size());
    for (std::size_t most_edges = 4; !left.empty();
         most_edges = std::min(2 * most_edges, busiest)) {
      for (const NodeId node : left) {
        if (state_[node] != State::untried || edges_[node].size() > most_edges) continue;
        find_shortcuts(node) ? remove(node) : void(state_[node] = State::too_costly);
        pulse_.step();
      }
      const std::size_t gone = std::erase_if(left, [&](NodeId node) {
        if (state_[node] == State::changed) state_[node] = State::untried;
        if (state_[node] == State::gone) order.push_back(node);
        return state_[node] == State::gone;
      });
      if (most_edges == busiest && gone * 16 <= left.size()) break;
    }
    contracted_ = order.size();
    order.insert(order.end(), left.begin(), left.end());
    return order;
  }

  [[nodiscard]] NodeId contracted() const { return contracted_; }
  // Of a contracted node, those to the nodes that outlasted it.
  [[nodiscard]] std::span<const Arc> edges_of(NodeId node) const { return edges_[node]; }

 private:
  enum class State : std::uint8_t { untried, too_costly, changed, gone };
  static constexpr Cost far = unreachable / 2;

  struct Shortcut {
    NodeId from, to;
    Cost cost;
  };

  void start_at(NodeId node) {
    for (const Arc& edge : edges_[node]) from_start_[edge.to] = edge.cost;
  }

  void leave(NodeId node) {
    for (const Arc& edge : edges_[node]) from_start_[edge.to] = far;
  }

  // Whether two edges join the start to `end` at no more than `cost`.
  [[nodiscard]] bool has_detour(NodeId end, Cost cost) const {
    return std::ranges::any_of(
        edges_[end], [&](const Arc& edge) { return from_start_[edge.to] + edge.cost <= cost; });
  }

  // False if the node would need more shortcuts than it has edges.
  bool find_shortcuts(NodeId node) {
    const std::span<const Arc> edges = edges_[node];
    shortcuts_.clear();
    for (std::size_t i = 0; i + 1 < edges.size() && shortcuts_.size() <= edges.size(); ++i) {
      const NodeId start = edges[i].to;
      start_at(start);
      from_start_[node] = far;
      for (const Arc& edge : edges.subspan(i + 1)) {
        const Cost cost = edges[i].cost + edge.cost;
        if (from_start_[edge.to] > cost && !has_detour(edge.to, cost))
          shortcuts_.push_back({start, edge.to, cost});
      }
      leave(start);
    }
    return shortcuts_.size() <= edges.size();
  }

  void put(NodeId from, const Arc& edge) {
    const auto old = std::ranges::find(edges_[from], edge.to, &Arc::to);
    old == edges_[from].end() ? edges_[from].push_back(edge) : void(*old = edge);
  }

  void drop(NodeId from, NodeId to) {
    *std::ranges::find(edges_[from], to, &Arc::to) = edges_[from].back();
    edges_[from].pop_back();
  }

  void remove(NodeId node) {
    state_[node] = State::gone;
    for (const Arc& edge : edges_[node]) {
      drop(edge.to, node);
      state_[edge.to] = State::changed;
    }
    for (const Shortcut& shortcut : shortcuts_) {
      put(shortcut.from, {shortcut.to, node, shortcut.cost});
      put(shortcut.to, {shortcut.from, node, shortcut.cost});
    }
  }

  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::vector<std::pmr::vector<Arc>> edges_;
  std::vector<State> state_;
  std::vector<Cost> from_start_;
  std::vector<Shortcut> shortcuts_;
  NodeId contracted_ = 0;
  Pulse& pulse_;
};

}  // namespace

void contract(Hierarchy& graph, const CornerGraph& corners, ArcLists core_edges, Pulse& pulse) {
  Contraction contraction(std::move(core_edges), pulse);
  const NodeId peeled = graph.core_begin;
  if (corners.is_directed()) contraction.drop_needless_edges();
  const std::vector<NodeId> order = contraction.run();
  const std::vector<Cell> cells(graph.cells.begin() + peeled, graph.cells.end());
  std::vector<NodeId> ranks(order.size());
  std::size_t arcs = graph.leaving.arcs.size();
  for (NodeId i = 0; i < order.size(); ++i) {
    ranks[order[i]] = peeled + i;
    graph.cells[peeled + i] = cells[order[i]];
    arcs += contraction.edges_of(order[i]).size();
  }
  const auto renumber = [&](NodeId& node) { node = node < peeled ? node : ranks[node - peeled]; };
  for (NodeId& node : graph.rank_of) renumber(node);
  for (Arc& arc : graph.leaving.arcs) renumber(arc.to);
  for (Arc& arc : graph.arriving.arcs) renumber(arc.to);
  graph.leaving.arcs.reserve(arcs);
  for (const NodeId node : order) {
    for (const auto [to, via, cost] : contraction.edges_of(node))
      graph.leaving.arcs.push_back({ranks[to], via == no_node ? no_node : ranks[via], cost});
    graph.leaving.end_list();
  }
  graph.core_begin += contraction.contracted();
}

}  // namespace bitgrid
