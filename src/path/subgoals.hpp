// Subgoals (Uras, Koenig and Hernández) are the open cells at obstacles' corners. A shortest path
// can always be cut at subgoals into legs that are free: every shortest way between a leg's ends
// is open, and meets no other subgoal.
#pragma once

#include "path/corner_graph.hpp"
#include "path/lines.hpp"

namespace bitgrid {

class Subgoals : public CornerGraph {
 public:
  Subgoals(const Grid& framed, Grid corners, Rule rule);

  [[nodiscard]] bool is_directed() const override { return false; }
  void arcs_from(NodeId node, std::vector<Arc>& arcs) const override;
  void arcs_from(Cell start, std::vector<Arc>& arcs) const override;
  void arcs_to(Cell goal, std::vector<Arc>& arcs) const override { arcs_from(goal, arcs); }

 private:
  /// The legs from one cell.
  struct Legs {
    Cell start;
    std::vector<Arc>& arcs;
  };

  void add_leg(Cell subgoal, Legs legs) const;
  /// With `later_only`, just those to subgoals that come after it in reading order.
  void find_legs(bool later_only, Legs legs) const;
  template <int D>
  [[nodiscard]] std::int64_t look(Cell cell, std::int64_t limit, Legs legs) const;
  template <int D, int One, int Other>
  void sweep(std::int64_t one, std::int64_t other, Legs legs) const;

  Grid corners_;
  Grid plain_;  // Open, and no subgoal.
  Lines lines_;
  std::vector<NodeId> first_in_word_;
};

}  // namespace bitgrid
