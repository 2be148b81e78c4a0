// Subgoals (Uras, Koenig and Hernández) are the open cells at obstacles' corners. A shortest path
// can always be cut at subgoals into legs that are free: every shortest way between a leg's ends
// is open, and meets no other subgoal.
#pragma once

#include <vector>

#include "path/cost.hpp"
#include "path/lines.hpp"

namespace bitgrid {

using NodeId = std::uint32_t;
inline constexpr NodeId no_node = UINT32_MAX;

/// The subgoals of a framed grid.
Grid corner_cells(const Grid& framed, Rule rule);

class Subgoals {
 public:
  /// The grid must outlive this object.
  Subgoals(const Grid& framed, Rule rule);

  /// In reading order; a subgoal's NodeId is its index.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] bool is_subgoal(Cell cell) const { return corners_.at(cell); }
  [[nodiscard]] NodeId id_of(Cell subgoal) const;

  /// Adds the subgoals that a free leg joins to `cell`; with `later_only`, just those that come
  /// after it in reading order.
  void find_legs(Cell cell, bool later_only, std::vector<Cell>& ends) const;

  /// Whether the way that takes its diagonal steps first is open.
  [[nodiscard]] bool is_clear(Cell from, Cell to) const;

  /// Appends the cells of that way, after cells.back().
  void walk(Cell to, std::vector<Cell>& cells) const;

 private:
  [[nodiscard]] Cell step_towards(Cell from, Cell to) const;
  [[nodiscard]] bool can_step(Cell from, Cell step) const;
  template <int D>
  std::int64_t look(Cell cell, std::int64_t limit, std::vector<Cell>& ends) const;
  template <int D, int One, int Other>
  void sweep(Cell cell, std::int64_t one, std::int64_t other, std::vector<Cell>& ends) const;

  const Grid& open_;
  Rule rule_;
  Grid corners_;
  Grid plain_;  // Open, and no subgoal.
  Lines lines_;
  std::vector<Cell> cells_;
  std::vector<NodeId> first_in_word_;
};

}  // namespace bitgrid
