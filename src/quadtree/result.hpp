#pragma once

#include "bitgrid/quadtree.hpp"

namespace bitgrid {

/// Levels count up from single cells, at 0.
struct LevelRange {
  int root;
  int highest;  ///< That a leaf may have.
  int lowest;

  /// Throws InvalidArgument for limits that have no meaning.
  static LevelRange of(const GridView& grid, const QuadtreeOptions& options);
};

struct QuadtreeMaker {
  /// The progress is that of whatever comes before the first leaf.
  using Walk = std::function<void(const Quadtree::LeafVisitor&, const Progress&)>;

  /// `levels` go from the root down. `walk` visits the leaves, and may be empty.
  static Quadtree make(const GridView& grid, std::vector<QuadtreeLevel> levels, Walk walk);
};

}  // namespace bitgrid
