#pragma once

#include "bitgrid/quadtree.hpp"
#include "bitgrid/volume.hpp"

namespace bitgrid {

/// A cube by its first cell. It may reach past the volume's edge.
struct OctreeLeaf {
  std::int64_t plane = 0;
  std::int64_t row = 0;
  std::int64_t col = 0;
  std::int64_t size = 0;
  LeafValue value = LeafValue::unselected;

  friend bool operator==(const OctreeLeaf&, const OctreeLeaf&) = default;
};

/// Like Quadtree, with eight children to a block: by plane, then row, then column.
struct Octree {
  std::int64_t selected_leaves = 0;
  std::int64_t unselected_leaves = 0;
  std::int64_t mixed_leaves = 0;
  std::vector<QuadtreeLevel> levels;
  Quadtree internal;  ///< Not promised.

  void for_each_leaf(const std::function<void(const OctreeLeaf&)>& visit,
                     const Progress& progress = {}) const;
  [[nodiscard]] std::vector<OctreeLeaf> leaves(const Progress& progress = {}) const;

  /// Only for a cube whose side is a power of two.
  [[nodiscard]] std::string code(const Progress& progress = {}) const {
    return internal.code(progress);
  }
};

/// By the rules of the quadtree. With `counts_only`, memory grows with a plane alone.
[[nodiscard]] Octree quadtree(const VolumeView& volume, const QuadtreeOptions& options = {});

namespace detail {
Octree octree_of(Quadtree stacked);
}  // namespace detail

}  // namespace bitgrid
