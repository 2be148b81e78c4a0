#include "quadtree/leaves.hpp"

#include "quadtree/planes.hpp"

namespace bitgrid {
namespace {

struct Walk {
  const Grid& cells;
  const LevelRange& range;
  const Quadtree::LeafVisitor& visit;
  std::vector<Planes> above{};

  [[nodiscard]] LeafValue value_of(int level, Cell block) const {
    if (level == 0) return cells.at(block) ? LeafValue::selected : LeafValue::unselected;
    if (!above[level - 1].has_selected.at(block)) return LeafValue::unselected;
    return above[level - 1].has_unselected.at(block) ? LeafValue::mixed : LeafValue::selected;
  }

  void descend(int level, Cell block) const {
    const Cell corner{block.row << level, block.col << level};
    if (!cells.contains(corner)) return;
    const LeafValue value = value_of(level, block);
    if (level <= range.highest && (value != LeafValue::mixed || level == range.lowest)) {
      return visit({corner.row, corner.col, std::int64_t{1} << level, value});
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
      descend(level - 1, {2 * block.row + quarter / 2, 2 * block.col + quarter % 2});
    }
  }
};

}  // namespace

void walk_leaves(const Grid& cells, const LevelRange& range, const Quadtree::LeafVisitor& visit,
                 const Work& work) {
  Walk walk{cells, range, visit};
  for (int level = 1; level <= range.root; ++level) {
    walk.above.push_back(level == 1 ? Planes::above(cells, work) : walk.above.back().halved(work));
  }
  walk.descend(range.root, {});
}

}  // namespace bitgrid
