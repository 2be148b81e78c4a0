#include "path/subgoals.hpp"

namespace bitgrid {
namespace {

Grid without(Grid grid, const Grid& taken) {
  for (std::int64_t r = 0; r < grid.rows(); ++r) {
    for (std::int64_t w = 0; w < grid.words_per_row(); ++w) grid.row(r)[w] &= ~taken.row(r)[w];
  }
  return grid;
}

}  // namespace

Subgoals::Subgoals(const Grid& framed, Grid corners, Rule rule)
    : CornerGraph(framed, rule),
      corners_(std::move(corners)),
      plain_(without(framed, corners_)),
      lines_(plain_),
      first_in_word_(framed.rows() * framed.words_per_row()) {
  for_each_cell(corners_, [&](Cell cell) { add_node(cell); });
  for (NodeId node = size(); node-- > 0;) first_in_word_[place_of(cell_of(node)) / 64] = node;
}

void Subgoals::add_leg(Cell subgoal, Legs legs) const {
  const Word before = corners_.row(subgoal.row)[subgoal.col / 64] & (bit_of(subgoal.col) - 1);
  legs.arcs.push_back({first_in_word_[place_of(subgoal) / 64] + std::popcount(before), no_node,
                       free_cost(rule(), legs.start, subgoal)});
}

// The plain cells straight ahead, up to `limit`. A subgoal that stops them within it is an end.
template <int D>
std::int64_t Subgoals::look(Cell cell, std::int64_t limit, Legs legs) const {
  const auto line = lines_.from<D>(cell);
  for (std::int64_t done = 0; done < limit; done += line.width) {
    const int plain = line.nearest(~line.cells(done + 1));
    if (plain >= line.width) continue;
    if (done + plain >= limit) break;
    const Cell stop = cell + compass[D] * (done + plain + 1);
    if (corners_.at(stop)) add_leg(stop, legs);
    return done + plain;
  }
  return limit;
}

// Walks in direction D and looks to both sides, never farther than from the cell before.
template <int D, int One, int Other>
void Subgoals::sweep(std::int64_t one, std::int64_t other, Legs legs) const {
  for (Cell cell = legs.start; way(D).is_open_from(place_of(cell));) {
    cell = cell + compass[D];
    if (!lines_.at(cell)) return add_leg(cell, legs);
    one = look<One>(cell, one, legs);
    other = look<Other>(cell, other, legs);
  }
}

void Subgoals::find_legs(bool later_only, Legs legs) const {
  constexpr std::int64_t far = 2 * Grid::max_side;
  const Cell cell = legs.start;
  const std::size_t known = legs.arcs.size();
  const std::int64_t left = look<west>(cell, far, legs);
  if (later_only) legs.arcs.resize(known);
  const std::int64_t right = look<east>(cell, far, legs);
  if (rule() == Rule::four) {
    sweep<south, west, east>(left, right, legs);
    if (!later_only) sweep<north, west, east>(left, right, legs);
    return;
  }
  const std::int64_t down = look<south>(cell, far, legs);
  sweep<south - 1, east, south>(right, down, legs);
  sweep<south + 1, west, south>(left, down, legs);
  if (later_only) return;
  const std::int64_t up = look<north>(cell, far, legs);
  sweep<east - 1, east, north>(right, up, legs);
  sweep<west + 1, west, north>(left, up, legs);
}

void Subgoals::arcs_from(NodeId node, std::vector<Arc>& arcs) const {
  find_legs(true, {cell_of(node), arcs});
}

void Subgoals::arcs_from(Cell start, std::vector<Arc>& arcs) const {
  corners_.at(start) ? add_leg(start, {start, arcs}) : find_legs(false, {start, arcs});
}

}  // namespace bitgrid
