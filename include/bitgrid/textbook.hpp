// The classic algorithms, a cell at a time. They give the same answers as the fast ones, and are
// there to learn from and to check against.
#pragma once

#include "bitgrid/blobs.hpp"
#include "bitgrid/path.hpp"
#include "bitgrid/quadtree.hpp"

namespace bitgrid::textbook {

enum class Mark : std::uint8_t { unvisited = 0, wall = 1, dead_end = 2, path = 3 };

struct MarkedPath : Path {
  std::vector<Mark> marks{};  ///< Row after row.
};

/// Depth-first search, trying up, right, down and left in turn. The path is seldom the shortest.
/// Throws InvalidArgument for anything but 4 moves.
[[nodiscard]] MarkedPath solve_maze(const GridView& grid, const End& start, const End& goal,
                                    const PathOptions& options = {});

/// Flood fill. These two throw InvalidArgument for a filter.
[[nodiscard]] std::int64_t blob_area(const GridView& grid, Cell cell,
                                     const BlobOptions& options = {});
[[nodiscard]] std::int64_t count_blobs(const GridView& grid, const BlobOptions& options = {});

enum class Method {
  top_down,   ///< Checks a block, and splits it if it is mixed.
  bottom_up,  ///< Recurses to single cells, and merges four alike.
  loop        ///< The same level by level, without recursion.
};

[[nodiscard]] Quadtree quadtree(const GridView& grid, Method method = Method::top_down,
                                const QuadtreeOptions& options = {});

/// Forward routes from left to right, laid greedily from the top.
[[nodiscard]] std::int64_t count_routes(const GridView& grid, const Progress& progress = {});

}  // namespace bitgrid::textbook
