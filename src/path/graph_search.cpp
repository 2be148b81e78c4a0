#include "path/graph_search.hpp"

namespace bitgrid {

GraphSearch::GraphSearch(const Subgoals& subgoals, const Hierarchy& graph, Rule rule)
    : subgoals_(subgoals), graph_(graph), rule_(rule) {
  forward_.visits.resize(subgoals.cells().size());
  backward_.visits.resize(subgoals.cells().size());
}

template <class Estimate>
void GraphSearch::offer(Front& front, NodeId node, NodeId before, Cost cost, Estimate&& estimate) {
  Visit& visit = front.visits[node];
  if (cost >= visit.cost) return;
  if (visit.cost == unreachable) {
    front.touched.push_back(node);
    visit.estimate = estimate(node);
  }
  visit.cost = cost;
  visit.before = before;
  queue_.push({cost + visit.estimate, node});
}

template <class Estimate>
void GraphSearch::begin(Front& front, Cell end, Estimate&& estimate) {
  for (const NodeId node : front.touched) front.visits[node] = {};
  front.touched.clear();
  queue_.clear();
  ends_.clear();
  subgoals_.is_subgoal(end) ? ends_.push_back(end) : subgoals_.find_legs(end, false, ends_);
  for (const Cell cell : ends_) {
    offer(front, subgoals_.id_of(cell), no_node, free_cost(rule_, end, cell), estimate);
  }
}

void GraphSearch::climb_from(Cell goal) {
  const auto nothing = [](NodeId) { return Cost{0}; };
  begin(backward_, goal, nothing);
  goal_costs_.to.fill(unreachable / 2);
  while (!queue_.empty()) {
    const Waiting next = queue_.pop();
    if (next.key != backward_.visits[next.node].cost) continue;
    if (const NodeId core = graph_.core_index[next.node]; core != no_node) {
      for (std::size_t i = 0; i < goal_costs_.to.size(); ++i) {
        goal_costs_.to[i] = std::min(goal_costs_.to[i], next.key + graph_.landmarks[core].to[i]);
      }
      continue;
    }
    for (const Edge& edge : graph_.edges_of(next.node)) {
      offer(backward_, edge.to, next.node, next.key + edge.cost, nothing);
    }
  }
}

Cost GraphSearch::estimate(NodeId node, Cell goal) const {
  Cost least = free_cost(rule_, subgoals_.cells()[node], goal);
  const NodeId core = graph_.core_index[node];
  if (core == no_node) return least;
  for (std::size_t i = 0; i < goal_costs_.to.size(); ++i) {
    least = std::max(least, std::abs(graph_.landmarks[core].to[i] - goal_costs_.to[i]));
  }
  return least;
}

Found GraphSearch::find(Cell start, Cell goal, bool with_cells) {
  Found found;
  NodeId meeting = no_node;
  if (subgoals_.is_clear(start, goal)) {
    found.cost = free_cost(rule_, start, goal);
  } else {
    climb_from(goal);
    const auto to_goal = [&](NodeId node) { return estimate(node, goal); };
    begin(forward_, start, to_goal);
    while (!queue_.empty()) {
      const Waiting next = queue_.pop();
      if (next.key >= found.cost) break;
      if (std::exchange(forward_.visits[next.node].settled, true)) continue;
      const Cost cost = forward_.visits[next.node].cost;
      if (const Cost rest = backward_.visits[next.node].cost; rest < found.cost - cost) {
        found.cost = cost + rest;
        meeting = next.node;
      }
      for (const Edge& edge : graph_.edges_of(next.node)) {
        offer(forward_, edge.to, next.node, cost + edge.cost, to_goal);
      }
    }
  }
  if (with_cells && found.cost != unreachable) found.cells = cells_through(meeting, start, goal);
  return found;
}

std::vector<Cell> GraphSearch::cells_through(NodeId meeting, Cell start, Cell goal) const {
  std::vector<NodeId> ahead;  // The next node is the last.
  for (NodeId node = meeting; node != no_node; node = backward_.visits[node].before)
    ahead.push_back(node);
  std::ranges::reverse(ahead);
  if (!ahead.empty()) ahead.pop_back();
  for (NodeId node = meeting; node != no_node; node = forward_.visits[node].before)
    ahead.push_back(node);

  const auto left_out = [&](NodeId a, NodeId b) {
    const auto edge = std::ranges::find(graph_.edges_of(a), b, &Edge::to);
    if (edge != graph_.edges_of(a).end()) return edge->via;
    return std::ranges::find(graph_.edges_of(b), a, &Edge::to)->via;
  };
  std::vector<Cell> cells{start};
  for (NodeId at = no_node; !ahead.empty();) {
    if (const NodeId via = at == no_node ? no_node : left_out(at, ahead.back()); via != no_node) {
      ahead.push_back(via);
      continue;
    }
    at = ahead.back();
    ahead.pop_back();
    subgoals_.walk(subgoals_.cells()[at], cells);
  }
  subgoals_.walk(goal, cells);
  return cells;
}

}  // namespace bitgrid
