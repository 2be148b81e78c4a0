// The graph of jump points (Harabor, Uras, Stuckey and Koenig). A node is a cell at an obstacle's
// corner, with a direction of arrival that forces a turn there. An arc is a sweep and then a scan
// that meet no other node. Some shortest path between any two cells is made of such stretches.
#pragma once

#include "bitgrid/detail/work.hpp"
#include "path/corner_graph.hpp"
#include "path/line_index.hpp"

namespace bitgrid {

class JumpPoints : public CornerGraph {
 public:
  JumpPoints(const Grid& framed, const Grid& corners, Rule rule, Pulse& pulse);

  [[nodiscard]] bool is_directed() const override { return true; }
  void arcs_from(NodeId node, std::vector<Arc>& arcs) const override;
  void arcs_from(Cell start, std::vector<Arc>& arcs) const override;
  void arcs_to(Cell goal, std::vector<Arc>& arcs) const override;

 private:
  struct Node {
    std::uint8_t arrival;
    std::uint8_t moves;  ///< A bit for each direction.
  };

  struct Departure {
    NodeId node;
    bool stops;  ///< Whether no move from further back passes its cell.
  };

  void add_nodes(Cell corner, const Grid& framed);
  void index_corner(NodeId first, NodeId end);
  void mark_leads(Place place, int direction, unsigned bit);
  std::int64_t meet(Place place, int direction, Cost cost, std::vector<Arc>& arcs) const;
  void move(Place place, int direction, std::vector<Arc>& arcs) const;
  void go_back(Place place, int direction, Cost cost, std::vector<Arc>& arcs) const;
  void scan_back(Place place, int direction, std::vector<Arc>& arcs) const;

  std::vector<Node> nodes_;
  // By direction: the nodes that it arrives at, and, in the opposite order, those that it leaves.
  std::array<LineIndex<NodeId>, 8> arrivals_;
  std::array<LineIndex<Departure>, 8> departures_;
  // For each cell, the directions in which it comes to a node, and those in which one comes to it.
  Buffer<std::uint16_t> leads_;
};

}  // namespace bitgrid
