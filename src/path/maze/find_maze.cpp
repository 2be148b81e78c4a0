// Settles the ends of a drawn maze, and the cells that a path between them may use.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bitgrid/detail/paths.hpp"
#include "grid/advice.hpp"
#include "grid/flood.hpp"
#include "path/diagnose.hpp"
#include "path/markers.hpp"
#include "path/maze/masks.hpp"
#include "path/maze/outline.hpp"
#include "path/maze/spots.hpp"
#include "path/query.hpp"

namespace bitgrid {
namespace maze {
namespace {

// Adds the open cells that a disc at an opening would cover. It fits on none of them itself.
Grid with_room_for(Disc disc, Grid inside, const Grid& open, const Work& work) {
  if (disc.radius == 0) return inside;
  disc.radius += std::max(disc.cell_height, disc.cell_width);
  disc.walled = {};
  Grid far = eroded(inverted(std::move(inside), work), disc, work);
  return both(inverted(std::move(far), work), open, work);
}

class Solver {
 public:
  Solver(const GridView& grid, const PathOptions& options)
      : grid_(checked(grid)),
        options_(options),
        work_(Work::of(options).part(0, 0)),
        disc_(disc_of(grid, options, Cell{}, Cell{})),
        open_(with_markers_open(grid), work_),
        outline_(outline_of(*open_, work_)) {}

  Maze between(const std::optional<End>& start, const std::optional<End>& goal) && {
    std::optional<Entry> from = entry_of(start, &Markers::start, "the start");
    std::optional<Entry> to = entry_of(goal, &Markers::goal, "the goal");
    if (from && to && !lies_between(*from, *to))
      return {*open_, from->in_the_open, to->in_the_open};
    if (!from && !to && outline_.openings.size() == 2) from = {outline_.openings.front()};
    if (to && !from) from = opening_for(*to);
    if (from && !to) to = opening_for(*from);
    if (!from || !to) fail();
    return {with_room_for(disc_, std::move(outline_.inside), *open_, work_), std::move(from->end),
            std::move(to->end)};
  }

  [[nodiscard]] Cell centre() const {
    if (has_no_outer_wall() || outline_.inside.count() == 0) return centre_of(grid_, options_);
    // The holes in a word or a drawing that stands there are not meant.
    const Grid walls = inverted(*open_, work_);
    const Grid marks =
        both(inverted(large_blobs(walls, Connectivity::eight, 30, work_), work_), walls, work_);
    Grid room = inverted(filter_blobs(marks, as_part_of(work_, {.fill_holes = true})), work_);
    keep_common(room, eroded(*open_, disc_, work_), work_);
    Box box;
    for (std::int64_t r = 0; r < room.rows(); ++r) {
      const Word* row = outline_.inside.row(r).data();
      if (const std::int64_t last = previous_bit(row, room.cols() - 1, true); last >= 0)
        box = box.with({r, next_bit(row, 0, room.cols(), true)}).with({r, last});
    }
    const Cell middle{(box.top + box.bottom) / 2, (box.left + box.right) / 2};
    return nearest_in(room, extent_of(grid_), middle).value_or(middle);
  }

 private:
  struct Entry {
    End end;
    End in_the_open = end;  // What it is if there is no wall to keep within.
    bool is_spot = false;
    bool is_far = false;                         // From the opening by which it comes in.
    bool is_stranded = false;                    // It is not inside, and reaches no opening.
    const std::vector<Cell>* opening = nullptr;  // By which it comes in from the margin.
  };

  static const GridView& checked(const GridView& grid) {
    extent_of(grid).expect_flat("a drawn maze");
    return grid;
  }

  // Lets an end that lies in the margin in, by the shortest way to an opening.
  std::optional<Entry> entry_of(const std::optional<End>& given, std::vector<Cell> Markers::*marker,
                                std::string_view what) {
    const std::optional<End> end = or_marked(given, grid_, marker);
    if (!end) return {};
    std::vector<Cell> cells = cells_of(*end, *open_, what);
    Entry entry{*end};
    entry.is_spot = !given && grid_.internal.map->internal.is_picture;
    if (entry.is_spot) {
      const std::vector<Cell> spot = std::exchange(cells, beyond_its_rim(cells, *open_, work_));
      entry.in_the_open = cells == spot ? End(middle_of(spot)) : End(cells);
    }
    if (std::vector<Cell> within = open_among(cells, outline_.inside); !within.empty()) {
      entry.end = std::move(within);
      return entry;
    }
    std::vector<Cell> doors;
    for (const auto& opening : outline_.openings)
      doors.insert(doors.end(), opening.begin(), opening.end());
    const Path way_in = find_path(*open_, cells, doors,
                                  {.threads = options_.threads, .progress = options_.progress});
    for (const Cell cell : way_in ? way_in.cells : open_among(cells, *open_))
      outline_.inside.set(cell);
    entry.end = way_in ? End(way_in.cells.front()) : End(cells);
    entry.is_stranded = !way_in;
    for (const auto& opening : outline_.openings) {
      if (way_in && std::ranges::binary_search(opening, way_in.cells.back()))
        entry.opening = &opening;
    }
    entry.is_far = entry.opening != nullptr && way_in.cells.size() > 2 * entry.opening->size();
    return entry;
  }

  // Whether its walls run out to the picture's edge, which is mostly open.
  [[nodiscard]] bool ends_at_the_edge() const {
    const auto on_edge = [&](const Grid& cells) {
      return cells.count() -
             cropped(cells, whole(cells).grown(-1, -1).within(whole(cells)), work_).count();
    };
    const Grid closed = inverted(*open_, work_);
    return on_edge(closed) > 0 && on_edge(closed) < on_edge(*open_) &&
           on_edge(Contacts(closed, Connectivity::eight, outline_.inside, work_).blobs_with(1)) > 0;
  }

  [[nodiscard]] bool has_no_outer_wall() const {
    return outline_.open_share > (outline_.openings.size() > 2 ? 0.25 : 0.5) ||
           (outline_.has_many_openings && ends_at_the_edge());
  }

  [[nodiscard]] Grid reached_from(const End& end) const {
    return flood(outline_.inside, open_among(end.cells, outline_.inside), Connectivity::four,
                 work_);
  }

  static bool holds(const std::vector<Cell>& opening, const End& end) {
    return std::ranges::any_of(
        end.cells, [&](Cell cell) { return std::ranges::binary_search(opening, cell); });
  }

  // Whether there is a walled maze to be gone through. What looks like the margin of one that has
  // no solution may be its outermost corridor.
  [[nodiscard]] bool lies_between(const Entry& from, const Entry& to) const {
    if (has_no_outer_wall() || from.is_stranded || to.is_stranded ||
        (from.opening != nullptr && from.opening == to.opening))
      return false;
    const auto names_an_opening = [&](const Entry& entry) {
      return !entry.is_spot && std::ranges::any_of(outline_.openings, [&](const auto& opening) {
        return holds(opening, entry.end);
      });
    };
    const bool is_in_doubt =
        from.is_far || to.is_far ||
        (outline_.has_many_openings ? !names_an_opening(from) || !names_an_opening(to)
                                    : ends_at_the_edge());
    return !is_in_doubt || !open_among(to.end.cells, reached_from(from.end)).empty();
  }

  // With one end given: of the one or two openings that it reaches, the farther. If it reaches
  // none, the search will say so.
  [[nodiscard]] std::optional<Entry> opening_for(const Entry& given) const {
    if (given.end.cells.empty()) return {};
    const Grid reached = reached_from(given.end);
    std::vector<std::vector<Cell>> openings = outline_.openings;
    if (given.opening != nullptr) std::erase(openings, *given.opening);
    const auto is_shut_off = [&](const std::vector<Cell>& opening) {
      return open_among(opening, reached).empty();
    };
    std::erase_if(openings, [&](const auto& opening) { return holds(opening, given.end); });
    const std::size_t own = outline_.openings.size() - openings.size();
    if (!std::ranges::all_of(openings, is_shut_off)) std::erase_if(openings, is_shut_off);
    if (openings.empty() || openings.size() + own > 2) return {};
    return Entry{std::ranges::max(openings, {}, [&](const std::vector<Cell>& opening) {
      return free_cost(Rule::eight, opening.front(), given.end.cells.front());
    })};
  }

  [[noreturn]] void fail() const {
    constexpr std::size_t most_to_list = 12;
    const std::size_t count = outline_.openings.size();
    std::vector<Cell> listed;
    std::vector<std::string> places;
    for (std::size_t i = 0; i < std::min(count, most_to_list); ++i) {
      listed.push_back(middle_of(outline_.openings[i]));
      places.push_back(fmt::format("{},{} (no. {})", listed[i].row, listed[i].col, i + 1));
    }
    Message message{
        fmt::format("the maze's ends are not clear: its outer wall has {} opening{}{}{}{}; give ",
                    count, count == 1 ? "" : "s", count == 0 ? "" : ", at ",
                    fmt::join(places, " and "), count > places.size() ? " and more" : ""),
        Option{"start"}, " and ", Option{"goal"}};
    if (count == 1) message += {", or ", Option{"goal", "centre"}};
    const Map* map = grid_.internal.map;
    if (map != nullptr && open_->count() < open_->rows() * open_->cols() / 2) {
      message +=
          fmt::format(", or, if the selected cells ({}) are its walls, try ", map->selection);
      message += to_select_the_others(*map);
    }
    if (map != nullptr && map->internal.is_picture && map->internal.has_many_values)
      message +=
          {"; for a photograph, try ", Option{"background", 30}, " and ", Option{"smooth", 1}};
    throw detail::UnclearMaze(message, std::move(listed));
  }

  const GridView& grid_;
  const PathOptions& options_;
  Work work_;
  Disc disc_;
  WholeGrid open_;
  Outline outline_;
};

}  // namespace
}  // namespace maze

Cell detail::centre_of_maze(const GridView& grid, const PathOptions& options) {
  return maze::Solver(grid, options).centre();
}

Maze find_maze(const GridView& grid, const std::optional<End>& start,
               const std::optional<End>& goal, const PathOptions& options) {
  return maze::Solver(grid, options).between(start, goal);
}

}  // namespace bitgrid
