// What all path calls share: checked options, ends, and the result.
#pragma once

#include <vector>

#include "bitgrid/path.hpp"
#include "grid/band_reader.hpp"
#include "grid/reshape.hpp"
#include "path/cost.hpp"
#include "path/window.hpp"

namespace bitgrid {

/// Throws InvalidArgument for options that have no meaning.
Rule rule_of(const PathOptions& options);

/// Throws InvalidArgument if they are moves for the other kind of grid.
void check_moves(Moves moves, const Extent& extent);

/// For paths and routes alike.
std::vector<Note> notes_on_moves(Moves moves, bool cut_corners);

/// Throws as rule_of does. The sides that `start` and `goal` name are no obstacles.
Disc disc_of(const GridView& grid, const PathOptions& options, const End& start, const End& goal);

/// The same for the room that a path prefers to have.
Disc clearance_of(const GridView& grid, const PathOptions& options, const End& start,
                  const End& goal);

inline bool has_clearance(const PathOptions& options) {
  return options.clearance != 0 || options.world_clearance != 0;
}

/// Whether some cells cost more than others. Throws InvalidArgument for a misplaced max_cost.
bool weighs_cells(const PathOptions& options);

/// Throws InvalidArgument if they do, since `what` cannot weigh them.
void expect_no_weights(const PathOptions& options, std::string_view what);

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
