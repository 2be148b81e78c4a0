#include "quadtree/leaves.hpp"

#include "quadtree/planes.hpp"
#include "quadtree/pyramid.hpp"

namespace bitgrid {
namespace {

template <int Children>
struct Walk {
  const Grid& cells;
  detail::Extent extent;
  const LevelRange& range;
  const Quadtree::LeafVisitor& visit;
  const std::vector<std::vector<Planes>>& above;  // By level from 1, and by plane.

  [[nodiscard]] LeafValue value_of(int level, Voxel block) const {
    if (level == 0)
      return cells.at({block.plane * extent.rows + block.row, block.col}) ? LeafValue::selected
                                                                          : LeafValue::unselected;
    const Planes& blocks = above[level - 1][block.plane];
    if (!blocks.has_selected.at({block.row, block.col})) return LeafValue::unselected;
    return blocks.has_unselected.at({block.row, block.col}) ? LeafValue::mixed
                                                            : LeafValue::selected;
  }

  void descend(int level, Voxel block) const {
    if constexpr (Children == 4) block.plane = 0;
    const Voxel corner{block.plane << level, block.row << level, block.col << level};
    if (!extent.contains(corner)) return;
    const LeafValue value = value_of(level, block);
    if (level <= range.highest && (value != LeafValue::mixed || level == range.lowest)) {
      return visit(
          {corner.plane * extent.rows + corner.row, corner.col, std::int64_t{1} << level, value});
    }
    for (int child = 0; child < Children; ++child) {
      descend(level - 1, {2 * block.plane + child / 4, 2 * block.row + child / 2 % 2,
                          2 * block.col + child % 2});
    }
  }
};

}  // namespace

void walk_leaves(const Grid& cells, const detail::Extent& extent, const LevelRange& range,
                 const Quadtree::LeafVisitor& visit, const Work& work) {
  std::vector<std::vector<Planes>> above(range.root);
  if (!extent.is_volume) {
    for (int level = 0; level < range.root; ++level)
      above[level].push_back(level == 0 ? Planes::above(cells, work)
                                        : above[level - 1][0].halved(work));
    return Walk<4>{cells, extent, range, visit, above}.descend(range.root, {});
  }
  const auto keep = [&](int level, const Planes& blocks, const Planes&) {
    if (level > 0) above[level - 1].push_back(blocks);
    work.report(0);
  };
  Pyramid pyramid(range.root, keep, work);
  for (std::int64_t plane = 0; plane < extent.planes && extent.cells() > 0; ++plane)
    pyramid.add(cells.row(plane * extent.rows).data(), extent, plane + 1 == extent.planes);
  Walk<8>{cells, extent, range, visit, above}.descend(range.root, {});
}

}  // namespace bitgrid
