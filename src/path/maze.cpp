// The outside of a drawn maze is what a disc, too wide for the corridors, can sweep from the
// margin. The openings are where the corridors meet it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/paths.hpp"
#include "grid/advice.hpp"
#include "grid/flood.hpp"
#include "path/markers.hpp"
#include "path/query.hpp"

namespace bitgrid {
namespace {

struct Outline {
  Grid inside;
  std::vector<std::vector<Cell>> openings;
};

// A large maze is gone through many times, so each pass reports.
template <class Change>
Grid with_each_row(Grid grid, const Work& work, const Change& change) {
  Pulse pulse(work, static_cast<double>(grid.rows() * grid.words_per_row()));
  for (std::int64_t r = 0; r < grid.rows(); ++r, pulse.step(grid.words_per_row()))
    change(r, grid.row(r));
  return grid;
}

Grid inverted(Grid grid, const Work& work) {
  const std::int64_t cols = grid.cols();
  return with_each_row(std::move(grid), work,
                       [&](std::int64_t, std::span<Word> row) { invert_row(row.data(), cols); });
}

Grid both(Grid a, const Grid& b, const Work& work) {
  keep_common(a, b, work);
  return a;
}

Box whole(const Grid& grid) { return {0, 0, grid.rows(), grid.cols()}; }

Grid shrunk(const Grid& grid, double radius, const Work& work) {
  return eroded(grid, {.radius = radius, .walled = {}}, work);
}

BlobOptions as_part_of(const Work& work, BlobOptions options) {
  options.threads = work.workers(INT32_MAX);
  options.progress = [&work](double done) {
    work.report(done);
    return true;
  };
  return options;
}

// The blobs that have at least one part in `parts` of the largest one's area.
Grid large_blobs(const Grid& grid, Connectivity connectivity, std::int64_t parts,
                 const Work& work) {
  const std::int64_t largest = Blobs(grid, as_part_of(work, {connectivity})).largest_area();
  return filter_blobs(
      grid, as_part_of(work, {.connectivity = connectivity, .min_area = largest / parts}));
}

// A typical short gap between walls, along a few hundred rows and columns.
std::int64_t corridor_width(const Grid& walls, const Work& work) {
  std::vector<std::int64_t> gaps;
  const auto meet_wall = [&](std::int64_t& last_stop, std::int64_t start, std::int64_t stop) {
    if (last_stop > 0 && start > last_stop) gaps.push_back(start - last_stop);
    last_stop = stop;
  };
  const auto spacing = [](std::int64_t lines) { return 1 + 2 * (lines / 512); };
  const std::int64_t col_spacing = spacing(walls.cols());
  std::vector<std::int64_t> above(divide_up(walls.cols(), col_spacing));
  Pulse pulse(work, static_cast<double>(walls.rows() * std::ssize(above)));
  for (std::int64_t r = 0; r < walls.rows(); ++r, pulse.step(std::ssize(above))) {
    const Word* row = walls.row(r).data();
    for (std::int64_t i = 0; i < std::ssize(above); ++i) {
      if (test_bit(row, i * col_spacing)) meet_wall(above[i], r, r + 1);
    }
    if (r % spacing(walls.rows()) != 0) continue;
    std::int64_t left = 0;
    for_each_run(row, walls.cols(),
                 [&](std::int64_t start, std::int64_t stop) { meet_wall(left, start, stop); });
  }
  if (gaps.empty()) return 1;
  const auto typical = gaps.begin() + std::ssize(gaps) / 3;
  std::ranges::nth_element(gaps, typical);
  return *typical;
}

Outline trace_outline(const Grid& open, const Grid& walls, double radius, const Work& work) {
  const auto pad = 2 * static_cast<std::int64_t>(radius) + 4;
  const Grid space = inverted(cropped(walls, whole(open).grown(pad, pad), work), work);
  const Cell corner{};
  Grid centres = flood(shrunk(space, radius, work), {&corner, 1}, Connectivity::four, work);
  const Grid unswept = shrunk(inverted(std::move(centres), work), radius, work);
  const Box picture{pad, pad, pad + open.rows(), pad + open.cols()};
  const Grid enclosed = both(cropped(unswept, picture, work), open, work);
  // Small parts are pockets in the outer wall's outside, not corridors.
  Outline outline{large_blobs(enclosed, Connectivity::four, 10, work)};
  Grid deep = cropped(shrunk(unswept, 0.6, work), picture, work);
  const Grid rim = both(inverted(std::move(deep), work), outline.inside, work);
  const Blobs openings(rim, as_part_of(work, {}));
  outline.openings.resize(openings.count());
  openings.for_each_row([&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
    for (const LabelledRun& run : runs) {
      for (auto c = run.start; c < run.stop; ++c)
        outline.openings[run.label - 1].push_back({row, c});
    }
  });
  return outline;
}

// The walls without a blob that lies round all the others, if there is such a frame.
std::optional<Grid> without_frame(const Grid& walls, const Work& work) {
  const Grid filled = filter_blobs(walls, as_part_of(work, {.fill_holes = true, .largest = 1}));
  Cell first{-1, -1};
  for (std::int64_t r = 0; r < filled.rows() && first.row < 0; ++r) {
    const std::int64_t col = next_bit(filled.row(r).data(), 0, filled.cols(), true);
    if (col < filled.cols()) first = {r, col};
  }
  Grid ring = flood(walls, {&first, 1}, Connectivity::eight, work);
  const std::int64_t ring_area = ring.count();
  Grid rest = both(both(inverted(std::move(ring), work), walls, work), filled, work);
  if (rest.count() < ring_area / 2 || rest.count() == 0) return {};
  return rest;
}

// Tries wider and wider discs until there are two openings; failing that, the first try stands.
// Small blobs are taken for specks at first, then larger ones for lettering, and at last none.
Outline best_outline(const Grid& open, const Work& work) {
  std::optional<Outline> first;
  const auto attempt = [&](const Grid& all_walls) -> std::optional<Outline> {
    std::optional<Grid> tried;
    for (const std::int64_t parts : {std::int64_t{100}, std::int64_t{10}, INT64_MAX}) {
      Grid walls = large_blobs(all_walls, Connectivity::eight, parts, work);
      if (walls == tried) continue;
      // No corridor is wider than the picture, and the disc's room must not outgrow a long one.
      const auto width = static_cast<double>(
          std::min({corridor_width(walls, work), corridor_width(all_walls, work) * 4, open.rows(),
                    open.cols()}));
      for (const double scale : {1.0, 1.5, 2.5, 4.0}) {
        Outline outline = trace_outline(open, walls, width * scale, work);
        if (outline.openings.size() == 2) return outline;
        const bool sealed = outline.openings.empty() && outline.inside.count() > 0;
        if (!first) first = std::move(outline);
        if (sealed) break;
      }
      tried = std::move(walls);
    }
    return {};
  };
  const Grid walls = inverted(cropped(open, whole(open), work), work);
  std::optional<Outline> outline = attempt(walls);
  if (!outline && first->openings.empty()) {
    if (const std::optional<Grid> unframed = without_frame(walls, work))
      outline = attempt(*unframed);
  }
  return std::move(outline ? *outline : *first);
}

// Adds the open cells that a disc at an opening would cover. It fits on none of them itself.
Grid with_room_for(Disc disc, Grid inside, const Grid& open, const Work& work) {
  if (disc.radius == 0) return inside;
  disc.radius += std::max(disc.cell_height, disc.cell_width);
  disc.walled = {};
  Grid far = eroded(inverted(std::move(inside), work), disc, work);
  return both(inverted(std::move(far), work), open, work);
}

// Lets an end that lies in the margin in, by the shortest way to an opening.
End admit(const End& end, const Grid& open, Outline& outline, std::string_view what,
          const PathOptions& options) {
  const std::vector<Cell> cells = cells_of(end, open, what);
  if (std::vector<Cell> within = open_among(cells, outline.inside); !within.empty()) return within;
  std::vector<Cell> doors;
  for (const auto& opening : outline.openings)
    doors.insert(doors.end(), opening.begin(), opening.end());
  const Path way_in =
      find_path(open, cells, doors, {.threads = options.threads, .progress = options.progress});
  for (const Cell cell : way_in ? way_in.cells : open_among(cells, open)) outline.inside.set(cell);
  return way_in ? End(way_in.cells.front()) : End(cells);
}

[[noreturn]] void fail_on(const Outline& outline, const Grid& open, const Map* map) {
  std::vector<std::string> places;
  for (const auto& opening : outline.openings) {
    const Cell middle = opening[opening.size() / 2];
    if (places.size() < 6) places.push_back(fmt::format("{},{}", middle.row, middle.col));
  }
  const std::size_t count = outline.openings.size();
  using detail::Option;
  detail::Message message{
      fmt::format("the maze's ends are not clear: its outer wall has {} opening{}{}{}{}; give ",
                  count, count == 1 ? "" : "s", count == 0 ? "" : ", at ",
                  fmt::join(places, " and "), count > places.size() ? " and more" : ""),
      Option{"start"}, " and ", Option{"goal"}};
  if (map != nullptr && open.count() < open.rows() * open.cols() / 2) {
    message += fmt::format(", or, if the selected cells ({}) are its walls, try ", map->selection);
    message += to_select_the_others(*map);
  }
  throw InvalidArgument(message);
}

// With one end given: the only opening, or of two, the one farther from that end.
std::optional<End> other_end(const End& given, const Outline& outline) {
  const auto& openings = outline.openings;
  if (openings.empty() || openings.size() > 2 || given.cells.empty()) return {};
  return *std::ranges::max_element(openings, {}, [&](const std::vector<Cell>& opening) {
    return free_cost(Rule::eight, opening.front(), given.cells.front());
  });
}

}  // namespace

Cell detail::centre_of_maze(const GridView& grid, const PathOptions& options) {
  return centre_of(grid, options);
}

Maze find_maze(const GridView& grid, const std::optional<End>& start,
               const std::optional<End>& goal, const PathOptions& options) {
  extent_of(grid).expect_flat("a drawn maze");
  const Work work = Work::of(options);
  const Disc disc = disc_of(grid, options, Cell{}, Cell{});
  const WholeGrid open(with_markers_open(grid), work);
  Outline outline = best_outline(*open, work.part(0, 0));
  std::optional<End> from = or_marked(start, grid, &Markers::start);
  std::optional<End> to = or_marked(goal, grid, &Markers::goal);
  if (from) from = admit(*from, *open, outline, "the start", options);
  if (to) to = admit(*to, *open, outline, "the goal", options);
  if (!from && !to && outline.openings.size() == 2) from = outline.openings.front();
  if (to && !from) from = other_end(*to, outline);
  if (from && !to) to = other_end(*from, outline);
  if (!from || !to) fail_on(outline, *open, grid.internal.map);
  return {with_room_for(disc, std::move(outline.inside), *open, work.part(0, 0)), std::move(*from),
          std::move(*to)};
}

}  // namespace bitgrid
