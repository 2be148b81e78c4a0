#pragma once

#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "bitgrid/end.hpp"
#include "bitgrid/error.hpp"
#include "bitgrid/moves.hpp"
#include "bitgrid/note.hpp"
#include "bitgrid/view.hpp"

namespace bitgrid {

struct Ends {
  End start;
  End goal;
};

/// A map's markers; where it has none, the top-left cell and the bottom-right one.
[[nodiscard]] Ends default_ends(const GridView& grid);

/// What it costs to cross each cell. A step costs its length, in the world if that is known, times
/// the mean of its two cells. Nodata, NaN and infinity are closed.
struct Costs {
  /// An array, or a map's stored numbers. Without them, the grid's own are taken, and a default
  /// selection gives way to all of its cells.
  std::optional<GridView> values{};
  /// If it is not empty: the cost that each value stands for. Other values are closed. In a
  /// text, '.' and a blank are 0, and any other character but a digit is its Unicode number.
  std::map<double, double> table{};
};

struct PathOptions {
  Moves moves = Moves::four;
  /// Lets a diagonal step pass a closed cell beside it.
  bool cut_corners = false;
  /// A cell stays open if its centre is this far from every point of every closed cell and of the
  /// grid's edge. A side that is an end is no obstacle.
  double radius = 0;
  /// The same in world units, for a grid with a Transform.
  double world_radius = 0;
  int threads = 0;  ///< 0 means all.
  Progress progress{};
  /// For find_path, in place of a radius: finds the largest that passes, and the path at that. The
  /// disc is round in the world, if the size of a cell is a length.
  bool widest = false;
  /// For find_path and distances, which then give the cheapest way and not the shortest.
  std::optional<Costs> cost{};
  /// With costs: the search goes no further.
  double max_cost = std::numeric_limits<double>::infinity();
  /// For find_path: it prefers to keep this far from walls, measured as the radius is, but closes
  /// no gap.
  double clearance = 0;
  double world_clearance = 0;
};

/// `too_costly` means that no path is within PathOptions::max_cost, if there is any at all.
enum class Reason { none, start_blocked, goal_blocked, disconnected, too_costly };

/// The enumerator's own name, such as "goal_blocked".
[[nodiscard]] std::string_view to_string(Reason reason);

struct Path {
  bool found = false;
  Reason reason = Reason::none;
  /// Straight steps + diagonal steps × √2; infinite if there is no path.
  double length = 0;
  std::optional<double> world_length{};  ///< In metres, for a grid in degrees.
  std::vector<Cell> cells{};             ///< From start to goal.

  /// If an end is blocked: the open cell nearest to it.
  std::optional<Cell> nearest_open{};
  /// With `widest`, or if only the radius is in the way: the largest that passes, and where the way
  /// is tightest.
  std::optional<double> max_radius{};
  std::optional<double> world_max_radius{};
  std::optional<Cell> gap{};
  /// Between opposite sides: the length, in the world if that is known, over the distance between
  /// the centres of their cells.
  std::optional<double> geodesic_tortuosity{};
  std::optional<double> cost{};  ///< If it was found with costs.

  explicit operator bool() const { return found; }
};

/// A shortest path over selected cells, with no preparation. Between cells of a Grid or an array,
/// time grows with the part of the grid that has to be searched.
/// Throws InvalidArgument for a cell outside the grid, or for a negative cost in that part.
[[nodiscard]] Path find_path(const GridView& grid, const End& start, const End& goal,
                             const PathOptions& options = {});

/// The ends of the straight segments of a path that has been pulled taut.
struct Waypoints {
  std::vector<Cell> cells{};  ///< Some of the path's, in order; none if it was not found.
  double length = 0;
  std::optional<double> world_length{};
};

/// For a path through a flat grid that was found with these options. No segment crosses a closed
/// cell, comes nearer to one than the radius, or costs more than the cells that it replaces.
/// It need not be the shortest such line.
[[nodiscard]] Waypoints waypoints(const Path& path, const GridView& grid,
                                  const PathOptions& options = {});

/// Of the cells that a search with these options could stand on, the nearest to the middle of the
/// grid; the middle itself if there is none.
[[nodiscard]] Cell centre_of(const GridView& grid, const PathOptions& options = {});

/// What to tell the user beside a path that was searched for so, such as that the wrong cells seem
/// to be selected. It may take a pass over the grid.
[[nodiscard]] std::vector<Note> notes_on(const Path& path, const GridView& grid, const End& start,
                                         const End& goal, const PathOptions& options = {});

/// For each cell, row after row, the length of the shortest path from the nearest source, or the
/// cost of the cheapest; infinite where there is none. Time is linear in the cells, or at worst
/// n log n with costs.
[[nodiscard]] Buffer<double> distances(const GridView& grid, const End& sources,
                                       const PathOptions& options = {});

/// Answers many queries on its own copy of one grid, from any number of threads at once.
/// It knows unreachable goals at once, and builds its search graph when the queries repay it.
/// It throws InvalidArgument for costs, a clearance and `widest`.
class PathFinder {
 public:
  explicit PathFinder(const GridView& grid, const PathOptions& options = {});
  PathFinder(PathFinder&&) noexcept;
  PathFinder& operator=(PathFinder&&) noexcept;
  ~PathFinder();

  /// Builds the search graph now, so that no later query has to.
  void prepare() const;

  /// Like find_path, but a failure between two cells gives only its reason.
  [[nodiscard]] Path find(const End& start, const End& goal) const;

  /// The length from each start to the goal of the same index; infinite where there is no path.
  [[nodiscard]] std::vector<double> lengths(std::span<const Cell> starts,
                                            std::span<const Cell> goals) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A drawn maze, ready for find_path(maze.inside, maze.start, maze.goal).
struct Maze {
  Grid inside;  ///< The open cells within the outer wall, or all if there is none.
  End start;
  End goal;
  std::vector<Note> notes{};  ///< On what had to be decided.
};

/// Tells a drawn maze's inside from its margin. Ends that are not given are a map's markers, else
/// the openings in the outer wall; if those are not clear, it throws UnclearMaze.
/// If the search will have a radius, give its options here too, to leave room at the openings.
[[nodiscard]] Maze find_maze(const GridView& grid, const std::optional<End>& start = {},
                             const std::optional<End>& goal = {}, const PathOptions& options = {});

/// Like centre_of(), but in the inside of a drawn maze, and nearest to the middle of that.
[[nodiscard]] Cell centre_of_maze(const GridView& grid, const PathOptions& options = {});

/// What find_maze() throws if the ends are not clear.
class UnclearMaze : public InvalidArgument {
 public:
  UnclearMaze(const detail::Message& message, std::vector<Cell> openings)
      : InvalidArgument(message),
        openings_(std::make_shared<std::vector<Cell>>(std::move(openings))) {}

  /// A cell of each that the message numbers, as for DrawOptions::numbered.
  [[nodiscard]] const std::vector<Cell>& openings() const { return *openings_; }

 private:
  std::shared_ptr<const std::vector<Cell>> openings_;  // Shared, so that copying cannot throw.
};

}  // namespace bitgrid
