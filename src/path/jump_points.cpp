#include "path/jump_points.hpp"

namespace bitgrid {
namespace {

constexpr bool has(unsigned directions, int direction) {
  return (directions >> direction & 1) != 0;
}

// The moves that may follow an arrival, if it forces a turn; else none.
constexpr std::uint8_t moves_after(Rule rule, unsigned open_neighbours, int arrival) {
  if (!is_move(rule, arrival) || !has(open_neighbours, turned(arrival, 4))) return 0;
  unsigned forced = 0;
  unsigned free = 1 << arrival;
  for (const int side : {-1, 1}) {
    if (is_sweep(rule, arrival)) free |= 1 << turned(arrival, side * scan_turn(rule));
    const auto open = [&](int eighths) {
      return has(open_neighbours, turned(arrival, side * eighths));
    };
    for (int eighths = 1; eighths <= 2 && is_forced(rule, arrival, open); ++eighths)
      forced |= may_turn(rule, arrival, eighths) ? 1 << turned(arrival, side * eighths) : 0;
  }
  return forced == 0 ? 0 : forced | free;
}

// For each set of open neighbours, a byte of moves for each arrival.
constexpr std::array<Word, 256> moves_by_neighbours(Rule rule) {
  std::array<Word, 256> table{};
  for (unsigned open = 0; open < 256; ++open) {
    for (int arrival = 0; arrival < 8; ++arrival)
      table[open] |= Word{moves_after(rule, open, arrival)} << 8 * arrival;
  }
  return table;
}

// The bits of a cell's leads, for the first direction.
constexpr unsigned comes_to_a_node = 1;
constexpr unsigned comes_from_a_node = 1 << 8;

}  // namespace

JumpPoints::JumpPoints(const Grid& framed, const Grid& corners, Rule rule, Pulse& pulse)
    : CornerGraph(framed, rule), leads_(place_of({framed.rows(), 0})) {
  for (int d = 0; d < 8; ++d) {
    arrivals_[d] = {std::ssize(leads_), way(d).step};
    departures_[d] = {std::ssize(leads_), -way(d).step};
  }
  for_each_cell(corners, [&](Cell cell) { add_nodes(cell, framed); });
  for (NodeId node = 0; node < size(); ++node, pulse.step()) {
    const Place place = place_of(cell_of(node));
    mark_leads(place, turned(nodes_[node].arrival, 4), comes_to_a_node << nodes_[node].arrival);
    for (unsigned left = nodes_[node].moves; left != 0; left &= left - 1)
      mark_leads(place, std::countr_zero(left), comes_from_a_node << std::countr_zero(left));
  }
  for (NodeId first = 0, end = 0; first < size(); first = end) {
    while (end < size() && cell_of(end) == cell_of(first)) ++end;
    index_corner(first, end);
  }
  for (int d = 0; d < 8; ++d, pulse.step(std::ssize(leads_) / 64)) {
    arrivals_[d].finish();
    departures_[d].finish();
  }
}

void JumpPoints::add_nodes(Cell corner, const Grid& framed) {
  static const std::array all_moves{moves_by_neighbours(Rule::four),
                                    moves_by_neighbours(Rule::eight),
                                    moves_by_neighbours(Rule::eight_cutting)};
  unsigned open = 0;
  for (int d = 0; d < 8; ++d)
    open |= test_bit(framed.row(0).data(), place_of(corner) + way(d).step) ? 1 << d : 0;
  for (Word moves = all_moves[static_cast<int>(rule())][open]; moves != 0;) {
    const int arrival = std::countr_zero(moves) / 8;
    add_node(corner);
    nodes_.push_back(
        {static_cast<std::uint8_t>(arrival), static_cast<std::uint8_t>(moves >> 8 * arrival)});
    moves &= ~(Word{255} << 8 * arrival);
  }
}

// Each walk ends where an earlier one began, so together they take linear time.
void JumpPoints::mark_leads(Place place, int direction, unsigned bit) {
  const Way ahead = way(direction);
  std::uint16_t* leads = leads_.data();
  while (ahead.is_open_from(place) && (leads[place += ahead.step] & bit) == 0) leads[place] |= bit;
}

// Of the nodes of one cell.
void JumpPoints::index_corner(NodeId first, NodeId end) {
  const Place place = place_of(cell_of(first));
  unsigned stopped = ~(leads_[place] / comes_from_a_node);
  for (NodeId node = first; node < end; ++node) stopped |= 1 << nodes_[node].arrival;
  for (NodeId node = first; node < end; ++node) {
    arrivals_[nodes_[node].arrival].add(place, node);
    for (unsigned left = nodes_[node].moves; left != 0; left &= left - 1) {
      const int move = std::countr_zero(left);
      departures_[move].add(place, {node, has(stopped, move)});
    }
  }
}

// Adds the arc to the next node in this direction, which there must be. Returns the steps to it.
inline std::int64_t JumpPoints::meet(Place place, int direction, Cost cost,
                                     std::vector<Arc>& arcs) const {
  const std::int64_t key = arrivals_[direction].key_of(place);
  const auto& [there, node] = *arrivals_[direction].after(key);
  arcs.push_back({node, no_node, cost + (there - key) * way(direction).cost});
  return there - key;
}

void JumpPoints::move(Place place, int direction, std::vector<Arc>& arcs) const {
  const std::uint16_t* leads = leads_.data();
  // The cells before the next node.
  std::int64_t steps = INT64_MAX;
  if ((leads[place] & comes_to_a_node << direction) != 0)
    steps = meet(place, direction, 0, arcs) - 1;
  if (!is_sweep(rule(), direction)) return;
  const Way ahead = way(direction);
  const int one = turned(direction, -scan_turn(rule()));
  const int other = turned(direction, scan_turn(rule()));
  const unsigned either = comes_to_a_node << one | comes_to_a_node << other;
  for (std::int64_t step = 1; step <= steps && ahead.is_open_from(place); ++step) {
    for (unsigned left = leads[place += ahead.step] & either; left != 0; left &= left - 1)
      meet(place, std::countr_zero(left), step * ahead.cost, arcs);
  }
}

void JumpPoints::arcs_from(NodeId node, std::vector<Arc>& arcs) const {
  for (unsigned left = nodes_[node].moves; left != 0; left &= left - 1)
    move(place_of(cell_of(node)), std::countr_zero(left), arcs);
}

void JumpPoints::arcs_from(Cell start, std::vector<Arc>& arcs) const {
  for (int d = 0; d < 8; d += scan_turn(rule())) move(place_of(start), d, arcs);
}

// Adds the arcs from the nodes that come here in this direction, which some must.
inline void JumpPoints::go_back(Place place, int direction, Cost cost,
                                std::vector<Arc>& arcs) const {
  const std::int64_t key = departures_[direction].key_of(place);
  for (const auto* entry = departures_[direction].after(key);; ++entry) {
    arcs.push_back({entry->item.node, no_node, cost + (entry->key - key) * way(direction).cost});
    if (entry->item.stops && entry[1].key != entry->key) return;
  }
}

void JumpPoints::scan_back(Place place, int direction, std::vector<Arc>& arcs) const {
  const std::uint16_t* leads = leads_.data();
  const Way back = way(turned(direction, 4));
  const unsigned either = comes_from_a_node << turned(direction, -scan_turn(rule())) |
                          comes_from_a_node << turned(direction, scan_turn(rule()));
  // No scan passes a node.
  std::int64_t steps = INT64_MAX;
  if ((leads[place] & comes_from_a_node << direction) != 0) {
    const std::int64_t key = arrivals_[direction].key_of(place);
    steps = key - arrivals_[direction].after(key - 1)[-1].key;
  }
  for (std::int64_t step = 1; step <= steps && back.is_open_from(place); ++step) {
    for (unsigned left = leads[place += back.step] & either; left != 0; left &= left - 1)
      go_back(place, std::countr_zero(left / comes_from_a_node), step * straight_cost, arcs);
  }
}

void JumpPoints::arcs_to(Cell goal, std::vector<Arc>& arcs) const {
  const Place place = place_of(goal);
  for (int d = 0; d < 8; d += scan_turn(rule())) {
    if ((leads_[place] & comes_from_a_node << d) != 0) go_back(place, d, 0, arcs);
    if (!is_sweep(rule(), d)) scan_back(place, d, arcs);
  }
}

}  // namespace bitgrid
