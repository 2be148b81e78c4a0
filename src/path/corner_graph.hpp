// A shortest path turns only at the corners of obstacles. Both graphs of those, subgoals.hpp and
// jump_points.hpp, are searched through this.
#pragma once

#include <array>
#include <vector>

#include "grid/bits.hpp"
#include "path/turns.hpp"

namespace bitgrid {

using NodeId = std::uint32_t;
inline constexpr NodeId no_node = UINT32_MAX;

struct Arc {
  NodeId to;   ///< Or from, in a list of the arcs that arrive.
  NodeId via;  ///< The node that a shortcut leaves out, or no_node.
  Cost cost;
};

/// The open cells of a framed grid where a path may have to turn.
Grid corner_cells(const Grid& framed, Rule rule);

/// Its nodes are in the reading order of their cells.
class CornerGraph {
 public:
  CornerGraph(const CornerGraph&) = delete;
  CornerGraph& operator=(const CornerGraph&) = delete;
  virtual ~CornerGraph() = default;

  [[nodiscard]] NodeId size() const { return cells_.size(); }
  [[nodiscard]] Cell cell_of(NodeId node) const { return {cells_[node].row, cells_[node].col}; }

  /// If not, each arc goes both ways, and only one of its nodes lists it.
  [[nodiscard]] virtual bool is_directed() const = 0;

  /// Each of these appends arcs.
  virtual void arcs_from(NodeId node, std::vector<Arc>& arcs) const = 0;
  virtual void arcs_from(Cell start, std::vector<Arc>& arcs) const = 0;
  virtual void arcs_to(Cell goal, std::vector<Arc>& arcs) const = 0;

  /// Whether the way that sweeps first is open.
  [[nodiscard]] bool is_clear(Cell from, Cell to) const;

  /// Appends the cells of that way after cells.back(); or, if it is closed, of the one from `to`.
  void walk(Cell to, std::vector<Cell>& cells) const;

 protected:
  /// A cell's number, as that of its bit in the grid.
  using Place = std::int64_t;

  /// What it takes to move in one direction.
  struct Way {
    Place step;
    Cost cost;
    const Word* gate;  ///< The step from a place is allowed if this has its bit `to_gate` on.
    Place to_gate;

    [[nodiscard]] bool is_open_from(Place place) const { return test_bit(gate, place + to_gate); }
  };

  /// The grid must outlive this object.
  CornerGraph(const Grid& framed, Rule rule);

  [[nodiscard]] Rule rule() const { return rule_; }
  [[nodiscard]] const Way& way(int direction) const { return ways_[direction]; }
  [[nodiscard]] Place place_of(Cell cell) const { return cell.row * stride_ + cell.col; }
  void add_node(Cell cell) {
    cells_.push_back({static_cast<std::uint32_t>(cell.row), static_cast<std::uint32_t>(cell.col)});
  }

 private:
  struct NarrowCell {
    std::uint32_t row, col;
  };

  /// The direction and the steps of the sweep, and of the scan.
  [[nodiscard]] std::array<std::pair<int, std::int64_t>, 2> stretches(Cell from, Cell to) const;

  Rule rule_;
  Place stride_;
  Grid squares_;  // With 8 moves that keep off corners: the top-left cells of open squares.
  std::array<Way, 8> ways_{};
  std::vector<NarrowCell> cells_;
};

}  // namespace bitgrid
