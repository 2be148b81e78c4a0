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

  /// 0 if it cannot list them.
  static std::int64_t leaves_to_list(const Quadtree& tree) {
    return tree.walk_ ? tree.selected_leaves + tree.unselected_leaves + tree.mixed_leaves : 0;
  }
};

}  // namespace bitgrid
