#include "quadtree/result.hpp"

#include <fmt/format.h>

#include <bit>

#include "bitgrid/detail/work.hpp"
#include "bitgrid/error.hpp"

namespace bitgrid {
namespace {

int level_of(std::int64_t size, const char* name) {
  if (size < 1 || !std::has_single_bit(static_cast<std::uint64_t>(size))) {
    throw InvalidArgument({detail::Option{name},
                           fmt::format(" is {}; it must be a power of two: 1, 2, 4, 8...", size)});
  }
  return std::countr_zero(static_cast<std::uint64_t>(size));
}

}  // namespace

LevelRange LevelRange::of(const GridView& grid, const QuadtreeOptions& options) {
  const int lowest = level_of(options.min_size, "min_size");
  const int highest = options.max_size ? level_of(*options.max_size, "max_size") : 63;
  if (lowest > highest) {
    throw InvalidArgument(
        {detail::Option{"min_size"}, fmt::format(" is {}, which is above the maximum, {}",
                                                 options.min_size, std::int64_t{1} << highest)});
  }
  const detail::Extent extent = detail::extent_of(grid);
  const auto side = static_cast<std::uint64_t>(std::max({extent.planes, extent.rows, extent.cols}));
  const int root = std::countr_zero(std::bit_ceil(side));
  return {root, std::min(highest, root), std::min(lowest, root)};
}

Quadtree QuadtreeMaker::make(const GridView& grid, std::vector<QuadtreeLevel> levels, Walk walk) {
  Quadtree tree;
  for (const QuadtreeLevel& level : levels) {
    tree.selected_leaves += level.selected;
    tree.unselected_leaves += level.unselected;
    tree.mixed_leaves += level.mixed;
  }
  tree.levels = std::move(levels);
  tree.extent_ = detail::extent_of(grid);
  tree.walk_ = std::move(walk);
  return tree;
}

void Quadtree::for_each_leaf(const LeafVisitor& visit, const Progress& progress) const {
  if (!walk_) throw InvalidArgument("this quadtree was made with counts_only, so it has no leaves");
  if (!progress) return walk_(visit, progress);
  Pulse pulse(Work(1, &progress),
              static_cast<double>(selected_leaves + unselected_leaves + mixed_leaves));
  walk_(
      [&](const Leaf& leaf) {
        visit(leaf);
        pulse.step();
      },
      progress);
}

std::vector<Leaf> Quadtree::leaves(const Progress& progress) const {
  std::vector<Leaf> all;
  all.reserve(QuadtreeMaker::leaves_to_list(*this));
  for_each_leaf([&](const Leaf& leaf) { all.push_back(leaf); }, progress);
  return all;
}

// A leaf opens each larger block whose first corner it is, and closes each whose last corner it is.
std::string Quadtree::code(const Progress& progress) const {
  const std::int64_t side = extent_.cols;
  if (extent_.rows != side || (extent_.is_volume && extent_.planes != side) ||
      !std::has_single_bit(static_cast<std::uint64_t>(side))) {
    throw InvalidArgument(
        fmt::format("the code needs a {} whose side is a power of two, but the grid has {}",
                    extent_.is_volume ? "cube" : "square", extent_.in_words()));
  }
  std::string text;
  // A pair of brackets turns one leaf into four, or more.
  text.reserve(QuadtreeMaker::leaves_to_list(*this) * 5 / 3);
  for_each_leaf(
      [&](const Leaf& leaf) {
        const Voxel first = extent_.voxel({leaf.row, leaf.col});
        const auto blocks_at = [&](std::int64_t on) {
          const std::int64_t plane = extent_.is_volume ? first.plane + on : 0;
          return std::countr_zero(static_cast<std::uint64_t>(
              (plane | (first.row + on) | (first.col + on) | side) / leaf.size));
        };
        text.append(blocks_at(0), '(');
        text += static_cast<char>('0' + static_cast<int>(leaf.value));
        text.append(blocks_at(leaf.size), ')');
      },
      progress);
  return text;
}

}  // namespace bitgrid
