#include "bitgrid/octree.hpp"

#include "bitgrid/detail/volumes.hpp"
#include "quadtree/result.hpp"

namespace bitgrid {

void Octree::for_each_leaf(const std::function<void(const OctreeLeaf&)>& visit,
                           const Progress& progress) const {
  const detail::Extent extent = QuadtreeAccess::extent_of(internal);
  internal.for_each_leaf(
      [&](const Leaf& leaf) {
        const auto [plane, row, col] = extent.voxel({leaf.row, leaf.col});
        visit({plane, row, col, leaf.size, leaf.value});
      },
      progress);
}

std::vector<OctreeLeaf> Octree::leaves(const Progress& progress) const {
  std::vector<OctreeLeaf> all;
  all.reserve(QuadtreeMaker::leaves_to_list(internal));
  for_each_leaf([&](const OctreeLeaf& leaf) { all.push_back(leaf); }, progress);
  return all;
}

Octree detail::octree_of(Quadtree stacked) {
  return {stacked.selected_leaves, stacked.unselected_leaves, stacked.mixed_leaves, stacked.levels,
          std::move(stacked)};
}

Octree quadtree(const VolumeView& volume, const QuadtreeOptions& options) {
  return detail::octree_of(quadtree(volume.internal, options));
}

}  // namespace bitgrid
