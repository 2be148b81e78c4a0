#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bitgrid/view.hpp"

namespace bitgrid {

struct QuadtreeOptions {
  /// Powers of two. A block still mixed at min_size is a mixed leaf; one over max_size is split.
  std::int64_t min_size = 1;
  std::optional<std::int64_t> max_size{};
  /// Keeps no copy of the cells: memory stays flat, but leaves() and code() throw.
  bool counts_only = false;
  int threads = 0;  ///< 0 means all.
  Progress progress{};
};

enum class LeafValue : std::int64_t { unselected = 0, selected = 1, mixed = 2 };

/// A square by its top-left cell. It may reach past the grid's edge.
struct Leaf {
  std::int64_t row = 0;
  std::int64_t col = 0;
  std::int64_t size = 0;
  LeafValue value = LeafValue::unselected;

  friend bool operator==(const Leaf&, const Leaf&) = default;
};

/// The number of leaves of one size.
struct QuadtreeLevel {
  std::int64_t size = 0;
  std::int64_t selected = 0;
  std::int64_t unselected = 0;
  std::int64_t mixed = 0;

  friend bool operator==(const QuadtreeLevel&, const QuadtreeLevel&) = default;
};

class Quadtree {
 public:
  using LeafVisitor = std::function<void(const Leaf&)>;

  std::int64_t selected_leaves = 0;
  std::int64_t unselected_leaves = 0;
  std::int64_t mixed_leaves = 0;
  std::vector<QuadtreeLevel> levels;  ///< From the root down to single cells.

  /// In Z order: NW, NE, SW, SE.
  void for_each_leaf(const LeafVisitor& visit, const Progress& progress = {}) const;
  [[nodiscard]] std::vector<Leaf> leaves(const Progress& progress = {}) const;

  /// The bracket string, such as "(0(0011)01)". Only for a square whose side is a power of two.
  [[nodiscard]] std::string code(const Progress& progress = {}) const;

 private:
  friend struct QuadtreeMaker;
  friend struct QuadtreeAccess;

  detail::Extent extent_;
  std::function<void(const LeafVisitor&, const Progress&)> walk_;
};

/// The root is the smallest power-of-two square at (0, 0) that covers the grid; only cells inside
/// the grid count. Time is linear in the words, and no tree is built.
[[nodiscard]] Quadtree quadtree(const GridView& grid, const QuadtreeOptions& options = {});

}  // namespace bitgrid
