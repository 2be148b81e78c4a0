// Settles the ends of a drawn maze, and the cells that a path between them may use.
#include <fmt/format.h>
#include <fmt/ranges.h>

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
        disc_(disc_of(grid, options)),
        open_(with_markers_open(grid), work_),
        outline_(outline_of(*open_, work_)) {}

  Maze between(const std::optional<End>& start, const std::optional<End>& goal) && {
    std::optional<Entry> from = entry_of(start, &Markers::start, "the start");
    std::optional<Entry> to = entry_of(goal, &Markers::goal, "the goal");
    if (from && to && !lies_between(*from, *to)) {
      // An end that is shut in gets its "no" all the same.
      if (outline_.inside.count() == 0 || !(from->is_stranded || to->is_stranded))
        notes_.push_back(
            {Note::Kind::note,
             "no outer wall was found between its ends, so the path may use the whole picture"});
      return {*open_, cells_of(from->in_the_open, *open_, "the start"),
              cells_of(to->in_the_open, *open_, "the goal"), std::move(notes_)};
    }
    if (from && to && miss_the_maze(*from, *to)) fail(false, false);
    const bool has_start = from.has_value();
    const bool has_goal = to.has_value();
    if (!from && !to && outline_.openings.size() == 2) from = {outline_.openings.front()};
    if (to && !from) from = opening_for(*to);
    if (from && !to) to = opening_for(*from);
    if (!from || !to) fail(has_start, has_goal);
    for (const Entry* entry : {&*from, &*to}) {
      for (const Cell cell : entry->way_in) outline_.inside.set(cell);
    }
    return {with_room_for(disc_, std::move(outline_.inside), *open_, work_), std::move(from->end),
            std::move(to->end), std::move(notes_)};
  }

  [[nodiscard]] Cell centre() const {
    if (outline_.outer_wall == OuterWall::none || outline_.inside.count() == 0)
      return centre_of(grid_, options_);
    // The holes in a word or a drawing that stands there are not meant.
    const Grid walls = inverted(*open_, work_);
    const Grid marks =
        both(inverted(large_blobs(walls, Connectivity::eight, 30, work_), work_), walls, work_);
    Grid room = inverted(filter_blobs(marks, as_part_of(work_, {.fill_holes = true})), work_);
    keep_common(room, eroded(*open_, disc_, work_), work_);
    const Box box = box_of(outline_.inside);
    const Cell middle{(box.top + box.bottom) / 2, (box.left + box.right) / 2};
    return nearest_in(room, extent_of(grid_), middle).value_or(middle);
  }

 private:
  struct Entry {
    End end;
    End in_the_open = end;             // What it is if there is no wall to keep within.
    std::vector<Cell> way_in{};        // From the margin.
    const Opening* opening = nullptr;  // Where that ends.
    bool is_stranded = false;          // It is not inside, and reaches no opening.
  };

  static const GridView& checked(const GridView& grid) {
    extent_of(grid).expect_flat("a drawn maze");
    return grid;
  }

  // An end that lies in the margin comes in by the shortest way to an opening.
  [[nodiscard]] Entry entry_at(const std::vector<Cell>& cells) const {
    if (std::vector<Cell> within = open_among(cells, outline_.inside); !within.empty())
      return {std::move(within)};
    std::vector<Cell> doors;
    for (const Opening& opening : outline_.openings)
      doors.insert(doors.end(), opening.begin(), opening.end());
    const Path way = find_path(*open_, cells, doors,
                               {.threads = options_.threads, .progress = options_.progress});
    if (!way) return {.end = cells, .way_in = open_among(cells, *open_), .is_stranded = true};
    const auto opening = std::ranges::find_if(
        outline_.openings, [&](const Opening& one) { return holds(one, way.cells.back()); });
    return {.end = way.cells.front(), .way_in = way.cells, .opening = &*opening};
  }

  std::optional<Entry> entry_of(const std::optional<End>& given, std::vector<Cell> Markers::*marker,
                                std::string_view what) {
    const std::optional<End> end = or_marked(given, grid_, marker);
    if (!end) return {};
    const std::vector<Cell> cells = cells_of(*end, *open_, what);
    if (given || !grid_.internal.map->internal.is_picture) {
      Entry entry = entry_at(cells);
      entry.in_the_open = *end;
      return entry;
    }
    const std::vector<Cell> freed = beyond_its_rim(cells, *open_, work_);
    const Cell middle = middle_of(cells);
    Entry entry = entry_at(freed);
    entry.in_the_open = freed == cells ? End(middle) : End(freed);
    const std::string spot = fmt::format("the coloured spot at {},{}", middle.row, middle.col);
    if (is_art(entry, box_around(cells))) {
      notes_.push_back(
          {Note::Kind::note,
           fmt::format("{} is far from the openings, so it is not taken for {}", spot, what)});
      return {};
    }
    if (entry.is_stranded && outline_.inside.count() > 0) {
      notes_.push_back({Note::Kind::hint,
                        {fmt::format("{} reaches no corridor; if it is not {}, give ", spot, what),
                         Option{marker == &Markers::start ? "start" : "goal"}}});
    }
    return entry;
  }

  // Whether a spot outside a maze that has both its openings lies too far from them to be a marker.
  [[nodiscard]] bool is_art(const Entry& spot, const Box& box) const {
    if (outline_.outer_wall != OuterWall::plain || outline_.openings.size() != 2 ||
        spot.opening == nullptr)
      return false;
    const std::int64_t size = std::min(box.rows(), box.cols());
    return std::ssize(spot.way_in) > 4 * std::ssize(*spot.opening) + size;
  }

  [[nodiscard]] Grid reached_from(const Entry& entry) const {
    const std::span<const Cell> cells = entry.opening != nullptr ? *entry.opening : entry.end.cells;
    return flood(outline_.inside, open_among(cells, outline_.inside), Connectivity::four, work_);
  }

  static bool holds(const Opening& opening, const End& end) {
    return std::ranges::any_of(
        end.cells, [&](Cell cell) { return std::ranges::binary_search(opening, cell); });
  }

  static bool miss_the_maze(const Entry& from, const Entry& to) {
    return from.is_stranded || to.is_stranded ||
           (from.opening != nullptr && from.opening == to.opening);
  }

  // Whether there is a walled maze to be gone through. A side never means the way round one.
  [[nodiscard]] bool lies_between(const Entry& from, const Entry& to) const {
    if (outline_.outer_wall == OuterWall::none) return false;
    if (miss_the_maze(from, to))
      return outline_.inside.count() > 0 && (from.in_the_open.side || to.in_the_open.side);
    // An end that stands at none of many openings is in a corridor that has been taken for the
    // margin.
    const auto is_astray = [&](const Entry& end) {
      return outline_.openings.size() > 2 && end.opening != nullptr &&
             end.way_in.size() > 2 * end.opening->size();
    };
    return (outline_.outer_wall == OuterWall::plain && !is_astray(from) && !is_astray(to)) ||
           !open_among(to.opening != nullptr ? *to.opening : to.end.cells, reached_from(from))
                .empty();
  }

  // With one end given: of the one or two openings that it reaches, the farther. If it reaches
  // none, the search will say so.
  [[nodiscard]] std::optional<Entry> opening_for(const Entry& given) const {
    if (given.end.cells.empty()) return {};
    const Grid reached = reached_from(given);
    std::vector<Opening> openings = outline_.openings;
    if (given.opening != nullptr) std::erase(openings, *given.opening);
    const auto is_shut_off = [&](const Opening& opening) {
      return open_among(opening, reached).empty();
    };
    std::erase_if(openings, [&](const auto& opening) { return holds(opening, given.end); });
    const std::size_t own = outline_.openings.size() - openings.size();
    if (!std::ranges::all_of(openings, is_shut_off)) std::erase_if(openings, is_shut_off);
    if (openings.empty() || openings.size() + own > 2) return {};
    return Entry{std::ranges::max(openings, {}, [&](const Opening& opening) {
      return free_cost(Rule::eight, opening.front(), given.end.cells.front());
    })};
  }

  [[noreturn]] void fail(bool has_start, bool has_goal) const {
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
                    fmt::join(places, " and "), count > places.size() ? " and more" : "")};
    if (!has_start) message += {Option{"start"}};
    if (!has_start && !has_goal) message += " and ";
    if (!has_goal) message += {Option{"goal"}};
    message += " as a row and a column";
    if (count == 1 && !has_goal) message += {", or ", Option{"goal", "centre"}};
    const Map* map = grid_.internal.map;
    if (map != nullptr && open_->count() < open_->rows() * open_->cols() / 2) {
      message +=
          fmt::format(", or, if the selected cells ({}) are its walls, try ", map->selection);
      message += to_select_the_others(*map);
    }
    if (map != nullptr && map->internal.is_picture && map->internal.has_many_values)
      message +=
          {"; for a photograph, try ", Option{"background", 30}, " and ", Option{"smooth", 1}};
    throw UnclearMaze(message, std::move(listed));
  }

  const GridView& grid_;
  const PathOptions& options_;
  Work work_;
  Disc disc_;
  WholeGrid open_;
  Outline outline_;
  std::vector<Note> notes_;
};

}  // namespace
}  // namespace maze

Cell centre_of_maze(const GridView& grid, const PathOptions& options) {
  return maze::Solver(grid, options).centre();
}

Maze find_maze(const GridView& grid, const std::optional<End>& start,
               const std::optional<End>& goal, const PathOptions& options) {
  return maze::Solver(grid, options).between(start, goal);
}

}  // namespace bitgrid
