#include "path/spread/paths.hpp"

#include "bitgrid/blobs.hpp"
#include "grid/flood.hpp"
#include "path/diagnose.hpp"
#include "path/lengths.hpp"
#include "path/spread/room.hpp"
#include "path/spread/search.hpp"
#include "path/widest.hpp"

namespace bitgrid {
namespace {

// In the order of the search, so to the last digit what that found.
double cost_along(std::span<const Cell> cells, const Terrain& terrain) {
  const auto cost_at = [&](Cell cell) {
    return terrain.costs.plane.at(cell.row * terrain.extent.cols + cell.col);
  };
  double cost = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Voxel step = terrain.extent.voxel(cells[i]) - terrain.extent.voxel(cells[i - 1]);
    cost += (cost_at(cells[i - 1]) + cost_at(cells[i])) *
            (step_length(terrain.world, terrain.box.top + cells[i - 1].row, step) / 2);
  }
  return cost;
}

// The cells along those edges of a box that are not the grid's.
std::vector<Cell> rim_of(const Box& box, const Box& whole) {
  std::vector<Cell> rim;
  for (std::int64_t c = box.left; c < box.right; ++c) {
    if (box.top > whole.top) rim.push_back({box.top, c});
    if (box.bottom < whole.bottom) rim.push_back({box.bottom - 1, c});
  }
  for (std::int64_t r = box.top; r < box.bottom; ++r) {
    if (box.left > whole.left) rim.push_back({r, box.left});
    if (box.right < whole.right) rim.push_back({r, box.right - 1});
  }
  return rim;
}

class SpreadQuery {
 public:
  SpreadQuery(const GridView& grid, const End& start, const End& goal, const PathOptions& options)
      : extent_(extent_of(grid)),
        options_(options),
        work_(Work::of(options)),
        starts_(cells_of(start, grid, "the start")),
        goals_(cells_of(goal, grid, "the goal")),
        disc_(disc_of(grid, options, start, goal)),
        preferred_(clearance_of(grid, options, start, goal)),
        reader_(grid, options.cost, work_.part(0, 0)) {}

  Path answer() {
    if (!extent_.is_volume && !options_.widest) {
      if (std::optional<Path> path = answer_nearby()) return std::move(*path);
    }
    terrain_ = reader_.read(reader_.whole(), work_.part(0, 0.05));
    if (options_.widest && connects(terrain_.open)) return widest_path();
    if (disc_.radius == 0) return diagnosed(terrain_.open, work_.part(0.05, 1));
    Path path = diagnosed(fitting(disc_.radius), work_.part(0.4, 1));
    if (!path && path.reason != Reason::too_costly && connects(terrain_.open))
      take_gap(path, widest_path());
    return path;
  }

 private:
  // Searches a window round the ends, with its rim as further goals, and widens it if the rim comes
  // first. It leaves to the whole grid what that would do as quickly, and failures that take
  // advice.
  std::optional<Path> answer_nearby() {
    constexpr std::int64_t small_grid = 1 << 18;
    const Box whole = reader_.whole();
    const Box ends = box_around(goals_, box_around(starts_));
    for (std::int64_t margin = 16 + 5 * (ends.rows() + ends.cols()) / 4;; margin *= 3) {
      const Box inner = ends.grown(margin, margin).within(whole);
      const Box box = with_reach(inner, disc_, preferred_, whole);
      if (extent_.cells() <= small_grid + 4 * box.rows() * box.cols()) return {};
      terrain_ = reader_.read(box, work_.part(0, 0));
      const Grid open = eroded(terrain_.open, disc_, work_.part(0, 0));
      const std::vector<Cell> starts = open_among(starts_, open, terrain_.origin());
      std::vector<Cell> goals = open_among(goals_, open, terrain_.origin());
      if (starts.empty() || goals.empty()) return {};
      const std::vector<Cell> rim = open_among(rim_of(inner, whole), open, terrain_.origin());
      const Grid with_goals =
          flood(open, goals, connectivity_of(rule_of(options_)), work_.part(0, 0));
      goals.insert(goals.end(), rim.begin(), rim.end());
      const bool is_shut_in =
          open_among(rim, with_goals).empty() && open_among(starts, with_goals).empty();
      Path path = is_shut_in ? failure() : search(open, starts, goals, work_.part(0, 0));
      if (!path && disc_.radius > 0 && path.reason != Reason::too_costly) return {};
      if (!path || std::ranges::binary_search(goals_, path.cells.back())) return path;
    }
  }

  [[nodiscard]] Path failure() const {
    return {.reason = options_.max_cost == no_length ? Reason::disconnected : Reason::too_costly,
            .length = no_length};
  }

  // Between open cells of the terrain. The path is in the cells of the grid.
  [[nodiscard]] Path search(const Grid& open, std::span<const Cell> starts,
                            std::span<const Cell> goals, const Work& work) const {
    const double share = preferred_.radius > 0 ? 0.5 : 0;
    std::optional<CellCosts> raised;
    if (preferred_.radius > 0) {
      raised = raised_near_walls(
          terrain_, Clearance(terrain_.open, terrain_.extent, preferred_, work.part(0, share)),
          preferred_.radius, work.part(share, share));
    }
    SpreadSearch search(terrain_, open, raised ? *raised : terrain_.costs, options_);
    const std::optional<Cell> goal = search.run(starts, goals, work.part(share, 1));
    if (!goal) return failure();
    Path path{.found = true, .cells = search.way_to(*goal, work.part(1, 1))};
    if (options_.cost) path.cost = cost_along(path.cells, terrain_);
    for (Cell& cell : path.cells) cell = cell + terrain_.origin();
    path.length = length_along(path.cells, extent_);
    path.world_length = world_length_along(path.cells, extent_, terrain_.world);
    return path;
  }

  // From here on, the terrain is the whole grid.

  [[nodiscard]] Path diagnosed(const Grid& open, const Work& work) const {
    const std::vector<Cell> starts = open_among(starts_, open);
    const std::vector<Cell> goals = open_among(goals_, open);
    if (!starts.empty() && !goals.empty()) return search(open, starts, goals, work);
    Path path{.reason = starts.empty() ? Reason::start_blocked : Reason::goal_blocked,
              .length = no_length};
    const std::vector<Cell>& end = starts.empty() ? starts_ : goals_;
    if (end.size() == 1) path.nearest_open = nearest_in(open, extent_, end.front());
    return path;
  }

  [[nodiscard]] Work quietly() const { return work_.part(0.4, 0.4); }

  const Clearance& clearance() {
    if (!clearance_) clearance_.emplace(terrain_.open, extent_, disc_, work_.part(0.05, 0.4));
    return *clearance_;
  }

  [[nodiscard]] Grid fitting(double radius) {
    if (extent_.is_volume) return clearance().fitting(radius, quietly());
    return eroded(terrain_.open, disc_.with_radius(radius), quietly());
  }

  // The cells that can be reached from each of these ends.
  [[nodiscard]] BlobOptions holding(std::vector<End> ends) const {
    const Work work = quietly();
    const Connectivity by_sides = extent_.is_volume ? Connectivity::six : Connectivity::four;
    return {
        .connectivity = options_.cut_corners ? static_cast<Connectivity>(options_.moves) : by_sides,
        .threads = options_.threads,
        .progress = [work](double) { return work.report(0), true; },
        .touching = std::move(ends)};
  }

  [[nodiscard]] GridView view_of(const Grid& cells) const {
    GridView view(cells);
    if (extent_.is_volume) view.internal.volume = extent_;
    return view;
  }

  [[nodiscard]] bool connects(const Grid& cells) const {
    return count_blobs(view_of(cells), holding({starts_, goals_})) > 0;
  }

  // The open cells connect the ends, and so does the least clearance.
  [[nodiscard]] double widest_radius() {
    const std::vector<double> radii = clearance().radii(quietly());
    return std::partition_point(radii.begin() + 1, radii.end(),
                                [&](double radius) { return connects(fitting(radius)); })[-1];
  }

  [[nodiscard]] Path widest_path() {
    const double radius = widest_radius();
    Path path = diagnosed(fitting(radius), work_.part(0.4, 1));
    if (!path) return path;
    const Grid wider = fitting(just_above(radius));
    const Grid reached = filter_blobs(view_of(wider), holding({End(starts_)}));
    path.gap = tightest_on(path.cells, wider, reached, {}, open_among(starts_, wider).empty(),
                           open_among(goals_, wider).empty());
    set_max_radius(path, disc_.with_radius(radius), terrain_.world);
    return path;
  }

  Extent extent_;
  const PathOptions& options_;
  Work work_;
  std::vector<Cell> starts_, goals_;
  Disc disc_, preferred_;
  TerrainReader reader_;
  Terrain terrain_{};
  std::optional<Clearance> clearance_;
};

}  // namespace

Path path_by_spreading(const GridView& grid, const End& start, const End& goal,
                       const PathOptions& options) {
  return SpreadQuery(grid, start, goal, options).answer();
}

Buffer<double> distances_by_spreading(const GridView& grid, const End& sources,
                                      const PathOptions& options) {
  const Work work = Work::of(options);
  const std::vector<Cell> cells = cells_of(sources, grid, "the source");
  const Disc disc = disc_of(grid, options, sources, sources);
  const TerrainReader reader(grid, options.cost, work.part(0, 0));
  Terrain terrain = reader.read(reader.whole(), work.part(0, 0.05));
  const double begun = disc.radius > 0 ? 0.3 : 0.05;
  if (disc.radius > 0)
    terrain.open = cells_with_room(terrain.open, terrain.extent, disc, work.part(0.05, begun));
  return SpreadSearch(terrain, terrain.open, terrain.costs, options)
      .lengths_from(open_among(cells, terrain.open), work.part(begun, 1));
}

}  // namespace bitgrid
