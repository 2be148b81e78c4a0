#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bitgrid/end.hpp"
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
};

enum class Reason { none, start_blocked, goal_blocked, disconnected };

/// The enumerator's own name, such as "goal_blocked".
[[nodiscard]] std::string_view to_string(Reason reason);

struct Path {
  bool found = false;
  Reason reason = Reason::none;
  /// Straight steps + diagonal steps × √2; infinite if there is no path.
  double length = 0;
  std::optional<double> world_length{};
  std::vector<Cell> cells{};  ///< From start to goal.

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

  explicit operator bool() const { return found; }
};

/// A shortest path over selected cells, with no preparation. Between cells of a Grid or an array,
/// time grows with the part of the grid that has to be searched.
/// Throws InvalidArgument for a cell outside the grid.
[[nodiscard]] Path find_path(const GridView& grid, const End& start, const End& goal,
                             const PathOptions& options = {});

/// What to tell the user beside a path that was searched for so, such as that the wrong cells seem
/// to be selected. It may take a pass over the grid.
[[nodiscard]] std::vector<Note> notes_on(const Path& path, const GridView& grid, const End& start,
                                         const End& goal, const PathOptions& options = {});

/// For each cell, row after row, the length of the shortest path from the nearest source;
/// infinite where there is none. Time is linear in the cells.
[[nodiscard]] Buffer<double> distances(const GridView& grid, const End& sources,
                                       const PathOptions& options = {});

/// Answers many queries on its own copy of one grid, from any number of threads at once.
/// It knows unreachable goals at once, and builds its search graph when the queries repay it.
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
  Grid inside;  ///< The open cells within the outer wall.
  End start;
  End goal;
};

/// Tells a drawn maze's inside from its margin. Ends that are not given are a map's markers, else
/// the openings in the outer wall; if those are not clear, it throws InvalidArgument.
/// If the search will have a radius, give its options here too, to leave room at the openings.
[[nodiscard]] Maze find_maze(const GridView& grid, const std::optional<End>& start = {},
                             const std::optional<End>& goal = {}, const PathOptions& options = {});

}  // namespace bitgrid
