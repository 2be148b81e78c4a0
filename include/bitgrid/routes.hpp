#pragma once

#include <optional>
#include <vector>

#include "bitgrid/moves.hpp"
#include "bitgrid/note.hpp"
#include "bitgrid/view.hpp"

namespace bitgrid {

/// Only in a volume can routes go back, from plane 0 to the last, or to the front.
enum class Direction { right, down, left, up, back, front };

struct RouteOptions {
  Moves moves = Moves::forward;
  /// For 8 moves; forward steps always cut corners.
  bool cut_corners = false;
  Direction direction = Direction::right;
  /// Masks of the grid's size, both or neither, in place of the two sides.
  std::optional<GridView> sources{};
  std::optional<GridView> targets{};
  int threads = 0;  ///< 0 means all.
  Progress progress{};
};

namespace detail {

struct RoutesExtras {
  std::optional<double> world_area{};  ///< Of a stacked volume, as in VolumeRoutes.
};

}  // namespace detail

struct Routes {
  std::int64_t count = 0;
  std::vector<std::vector<Cell>> routes{};  ///< Each in order from its start.
  /// `count` cells whose closing stops every route, in reading order. Of all such sets, it leaves
  /// the fewest cells reachable from the start.
  std::vector<Cell> cut{};
  /// For each cell of the cut, its 8-connected group, numbered from 1.
  std::vector<std::int64_t> throat{};
  std::int64_t throats = 0;
  /// The count times the size of a cell across the direction, where that is known.
  std::optional<double> world_width{};
  detail::RoutesExtras internal{};  ///< Not promised.
};

/// The most routes over selected cells that share no cell. Time is linear in the cells from side to
/// side, except with 8 moves that keep off corners; that, and masks, take a maximum flow.
[[nodiscard]] std::int64_t count_routes(const GridView& grid, const RouteOptions& options = {});

/// The routes themselves, and the cut that proves there are no more. About 6 bytes a cell.
[[nodiscard]] Routes find_routes(const GridView& grid, const RouteOptions& options = {});

/// What to tell the user of these options, such as that one has no effect.
[[nodiscard]] std::vector<Note> notes_on(const RouteOptions& options);

}  // namespace bitgrid
