// What all path calls share: the ends, one search, and the result.
#pragma once

#include <vector>

#include "bitgrid/path.hpp"
#include "grid/band_reader.hpp"
#include "grid/reshape.hpp"
#include "path/cost.hpp"
#include "path/options.hpp"
#include "path/window.hpp"

namespace bitgrid {

/// An end's cells in reading order. Throws InvalidArgument, naming it as `what`, for one outside.
std::vector<Cell> cells_of(const End& end, const GridView& grid, std::string_view what);

/// Those of `cells` that are open, once `origin` is taken from them.
std::vector<Cell> open_among(std::span<const Cell> cells, const Grid& grid, Cell origin = {});

/// What one search found.
struct Found {
  Cost cost = unreachable;
  Reason reason = Reason::disconnected;  ///< If the cost is unreachable.
  std::vector<Cell> cells{};
  std::int64_t effort = 0;  ///< In steps of some ten nanoseconds.
};

/// One search between cells that are in reading order.
struct Query {
  std::span<const Cell> starts, goals;
  Rule rule = Rule::four;
  bool with_cells = true;
};

/// If the path was found, and its ends are opposite sides.
void add_tortuosity(Path& path, const GridView& grid, const End& start, const End& goal);

Path path_of(Found found, const Transform* transform);

}  // namespace bitgrid
