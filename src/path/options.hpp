// What the options of a path ask for, and whether they make sense.
#pragma once

#include "bitgrid/path.hpp"
#include "grid/names.hpp"
#include "morphology/disc.hpp"
#include "path/cost.hpp"

namespace bitgrid {

/// Throws InvalidArgument for moves or a max_cost that have no meaning here.
void check_path_options(const PathOptions& options, const Extent& extent);

/// Of a flat grid. Throws InvalidArgument for other moves.
Rule rule_of(const PathOptions& options);

/// Throws InvalidArgument if they are moves for the other kind of grid.
void check_moves(Moves moves, const Extent& extent);

/// For paths and routes alike.
std::vector<Note> notes_on_moves(Moves moves, bool cut_corners);

inline const End no_side{std::vector<Cell>()};

/// Throws InvalidArgument for a radius that has no meaning. The sides that `start` and `goal` name
/// are no obstacles.
Disc disc_of(const GridView& grid, const PathOptions& options, const End& start = no_side,
             const End& goal = no_side);

/// The same for the room that a path prefers to have.
Disc clearance_of(const GridView& grid, const PathOptions& options, const End& start = no_side,
                  const End& goal = no_side);

inline bool has_clearance(const PathOptions& options) {
  return options.clearance != 0 || options.world_clearance != 0;
}

/// Whether some cells cost more than others.
inline bool weighs_cells(const PathOptions& options) {
  return options.cost || has_clearance(options);
}

/// Throws InvalidArgument for costs, a clearance or `widest`, which `what` does not take.
void expect_plain_search(const PathOptions& options, std::string_view what);

}  // namespace bitgrid
