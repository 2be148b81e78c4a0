#include "path/graph_search.hpp"

#include "grid/bits.hpp"

namespace bitgrid {

GraphSearch::GraphSearch(const CornerGraph& corners, const Hierarchy& graph, Rule rule)
    : corners_(corners),
      graph_(graph),
      rule_(rule),
      forward_{std::vector(graph.cells.size(), far), std::vector<NodeId>(graph.cells.size())},
      backward_(forward_),
      to_climb_(words_for(std::ssize(graph.cells))),
      words_to_climb_(words_for(std::ssize(to_climb_))) {}

// From the nodes of `ends_`. Every arc leads to a higher rank, so taking the nodes by rank needs no
// heap.
template <bool WithCells, class ArcsOf>
void GraphSearch::climb(Front& front, const ArcsOf& arcs_of) {
  Cost* costs = front.costs.data();
  Word* nodes = to_climb_.data();
  Word* words = words_to_climb_.data();
  for (const NodeId node : front.touched) costs[node] = far;
  front.touched.clear();
  const auto offer = [&](NodeId node, Cost cost, NodeId before) {
    if (WithCells && cost < costs[node]) front.before[node] = before;
    costs[node] = std::min(costs[node], cost);
    set_bit(nodes, node);
    set_bit(words, node / 64);
  };
  for (const Arc& arc : ends_) offer(graph_.rank_of[arc.to], arc.cost, no_node);
  ends_.clear();
  for (std::size_t group = 0; group < words_to_climb_.size(); ++group) {
    while (words[group] != 0) {
      const std::size_t w = 64 * group + std::countr_zero(words[group]);
      for (Word left = std::exchange(nodes[w], 0); left != 0; left |= std::exchange(nodes[w], 0)) {
        const auto node = static_cast<NodeId>(64 * w + std::countr_zero(left));
        left &= left - 1;
        front.touched.push_back(node);
        if (node >= graph_.core_begin) continue;
        const Cost cost = costs[node];
        for (const Arc& arc : arcs_of(node)) offer(arc.to, cost + arc.cost, node);
      }
      words[group] &= ~bit_of(w);
    }
  }
}

void GraphSearch::meet_at(NodeId node) {
  const Cost cost = forward_.costs[node] + backward_.costs[node];
  meeting_ = cost < best_ ? node : meeting_;
  best_ = std::min(best_, cost);
}

template <bool WithCells>
void GraphSearch::climb_from(Cell start, Cell goal) {
  corners_.arcs_from(start, ends_);
  climb<WithCells>(forward_, [&](NodeId node) { return graph_.arcs_from(node); });
  corners_.arcs_to(goal, ends_);
  climb<WithCells>(backward_, [&](NodeId node) { return graph_.arcs_to(node); });
  for (const NodeId node : forward_.touched) meet_at(node);
}

std::span<const NodeId> GraphSearch::in_core(const Front& front) const {
  return {std::ranges::lower_bound(front.touched, graph_.core_begin), front.touched.end()};
}

inline Cost GraphSearch::GoalCosts::from(const LandmarkCosts& own) const {
  Cost bound = 0;
  for (std::size_t i = 0; i < own.to.size(); ++i)
    bound = std::max(bound, std::max(most.to[i] - own.to[i], own.to[i] - least.to[i]));
  return bound;
}

GraphSearch::GoalCosts GraphSearch::goal_costs() const {
  GoalCosts goal;
  goal.most.to.fill(far);
  goal.least.to.fill(-far);
  for (const NodeId node : in_core(backward_)) {
    const LandmarkCosts& own = graph_.landmarks[node - graph_.core_begin];
    const Cost rest = backward_.costs[node];
    for (std::size_t i = 0; i < own.to.size(); ++i) {
      goal.most.to[i] = std::min(goal.most.to[i], own.to[i] + rest);
      goal.least.to[i] = std::max(goal.least.to[i], own.to[i] - rest);
    }
  }
  return goal;
}

// Lowers its neighbours' costs, and lists those that fell. Whether one does is a coin toss to the
// branch predictor; and listed first, their data can arrive together.
std::span<const NodeId> GraphSearch::improve_from(NodeId node) {
  const std::span<const Arc> arcs = graph_.arcs_from(node);
  Cost* costs = forward_.costs.data();
  const Cost cost = costs[node];
  NodeId* begin = improved_.reserve(arcs.size() + 1);
  NodeId* end = begin;
  for (const Arc& arc : arcs) {
    const Cost change = cost + arc.cost - costs[arc.to];
    const Cost falls = change >> 63;  // -1 if the cost falls, and else 0, so no branch is needed.
    costs[arc.to] += change & falls;
    *end = arc.to;
    end -= falls;
  }
  for (const NodeId next : std::span(begin, end)) {
    __builtin_prefetch(&graph_.landmarks[next - graph_.core_begin]);
    __builtin_prefetch(&graph_.cells[next]);
    __builtin_prefetch(&graph_.leaving.first[next]);
  }
  return {begin, end};
}

void GraphSearch::cross_core(Cell goal, bool with_cells) {
  if (in_core(forward_).empty() || in_core(backward_).empty()) return;
  const GoalCosts bounds = goal_costs();
  const auto offer = [&](NodeId node) {
    const LandmarkCosts& own = graph_.landmarks[node - graph_.core_begin];
    const Cost cost = forward_.costs[node];
    const Cost rest = std::max(free_cost(rule_, graph_.cells[node], goal), bounds.from(own));
    if (cost + rest < best_) queue_.push({cost + rest, node, static_cast<std::uint32_t>(cost)});
  };
  queue_.clear();
  for (const NodeId node : in_core(forward_)) offer(node);
  while (!queue_.empty()) {
    const Waiting next = queue_.pop();
    if (next.key >= best_) return;
    if (next.stamp != static_cast<std::uint32_t>(forward_.costs[next.node])) continue;
    meet_at(next.node);
    for (const NodeId node : improve_from(next.node)) {
      forward_.touched.push_back(node);
      if (with_cells) forward_.before[node] = next.node;
      offer(node);
      __builtin_prefetch(graph_.arcs_from(node).data());
    }
  }
}

Found GraphSearch::find(Cell start, Cell goal, bool with_cells) {
  meeting_ = no_node;
  best_ = far;
  if (corners_.is_clear(start, goal)) {
    best_ = free_cost(rule_, start, goal);
  } else {
    with_cells ? climb_from<true>(start, goal) : climb_from<false>(start, goal);
    cross_core(goal, with_cells);
  }
  if (best_ == far) return {};
  return {.cost = best_, .cells = with_cells ? cells_between(start, goal) : std::vector<Cell>()};
}

std::vector<Cell> GraphSearch::cells_between(Cell start, Cell goal) const {
  std::vector<NodeId> ahead;  // The next node is the last.
  for (NodeId node = meeting_; node != no_node; node = backward_.before[node])
    ahead.push_back(node);
  std::ranges::reverse(ahead);
  if (!ahead.empty()) ahead.pop_back();
  for (NodeId node = meeting_; node != no_node; node = forward_.before[node]) ahead.push_back(node);

  const auto left_out = [&](NodeId from, NodeId to) {
    return from < to || to >= graph_.core_begin
               ? std::ranges::find(graph_.arcs_from(from), to, &Arc::to)->via
               : std::ranges::find(graph_.arcs_to(to), from, &Arc::to)->via;
  };
  std::vector<Cell> cells{start};
  for (NodeId at = no_node; !ahead.empty();) {
    if (const NodeId via = at == no_node ? no_node : left_out(at, ahead.back()); via != no_node) {
      ahead.push_back(via);
      continue;
    }
    at = ahead.back();
    ahead.pop_back();
    corners_.walk(graph_.cells[at], cells);
  }
  corners_.walk(goal, cells);
  return cells;
}

}  // namespace bitgrid
