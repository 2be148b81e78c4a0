// Of equally short paths, jump point search (Harabor and Grastien) follows only those that *sweep*
// first and *scan* second. With 8 moves a sweep is diagonal and a scan straight; with 4, a sweep is
// along a column and a scan along a row. Such paths turn otherwise only where a wall forces them.
#pragma once

#include "grid/steps.hpp"
#include "path/cost.hpp"

namespace bitgrid {

constexpr bool is_move(Rule rule, int direction) {
  return rule != Rule::four || direction % 2 == 0;
}

constexpr bool is_sweep(Rule rule, int direction) {
  return rule == Rule::four ? direction % 4 == 0 : direction % 2 == 1;
}

/// The eighths of a turn between a sweep and its two scans.
constexpr int scan_turn(Rule rule) { return rule == Rule::four ? 2 : 1; }

/// Whether a path that came in this direction must be free to turn to one side here. open(eighths)
/// tells of the neighbour that is so far round to that side.
template <class Open>
constexpr bool is_forced(Rule rule, int direction, const Open& open) {
  if (is_sweep(rule, direction)) return rule == Rule::eight_cutting && !open(3) && open(2);
  return rule == Rule::eight_cutting ? !open(2) && open(1) : !open(3) && open(2);
}

/// Whether it may then turn by one eighth, or by two.
constexpr bool may_turn(Rule rule, int direction, int eighths) {
  if (rule == Rule::eight) return true;
  return eighths == (rule == Rule::four || is_sweep(rule, direction) ? 2 : 1);
}

}  // namespace bitgrid
