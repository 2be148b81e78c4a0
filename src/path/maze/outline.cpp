#include "path/maze/outline.hpp"

#include "grid/flood.hpp"
#include "path/maze/masks.hpp"
#include "path/query.hpp"

namespace bitgrid::maze {
namespace {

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

// Whether the walls of the corridors run out to the picture's edge, which is mostly open.
bool ends_at_the_edge(const Grid& walls, const Grid& inside, const Work& work) {
  const auto on_edge = [&](const Grid& cells) {
    return cells.count() -
           cropped(cells, whole(cells).grown(-1, -1).within(whole(cells)), work).count();
  };
  const std::int64_t closed = on_edge(walls);
  return closed > 0 && closed < walls.rows() + walls.cols() &&
         on_edge(Contacts(walls, Connectivity::eight, inside, work).blobs_with(1)) > 0;
}

// By how much of the rim is open. Two wide doors may take half of it, but many may not.
OuterWall outer_wall_of(const Outline& outline, const Grid& walls, const Grid& gaps,
                        double rim_cells, const Work& work) {
  double open_cells = 0;
  for (const Opening& opening : outline.openings) open_cells += static_cast<double>(opening.size());
  const bool has_many = outline.openings.size() > 2;
  const double most_open_share = has_many ? 0.25 : 0.5;
  if (open_cells > most_open_share * rim_cells) return OuterWall::none;
  if (ends_at_the_edge(walls, outline.inside, work))
    return has_many ? OuterWall::none : OuterWall::doubtful;
  constexpr double usual_share_of_gaps = 1.0 / 8;
  return static_cast<double>(gaps.count()) > usual_share_of_gaps * rim_cells ? OuterWall::doubtful
                                                                             : OuterWall::plain;
}

// Closed cells that are not among the walls may lie in an opening, but do not part it in two.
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
  Grid rim = both(inverted(shrunk(unswept, one_step, work), work), unswept, work);
  const auto rim_cells = static_cast<double>(rim.count());
  const Grid gaps = cropped(both(std::move(rim), space, work), picture, work);
  const Blobs openings(gaps, as_part_of(work, {}));
  outline.openings.resize(openings.count());
  openings.for_each_row([&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
    for (const LabelledRun& run : runs) {
      for (Cell cell{row, run.start}; cell.col < run.stop; ++cell.col) {
        if (outline.inside.at(cell)) outline.openings[run.label - 1].push_back(cell);
      }
    }
  });
  std::erase(outline.openings, Opening());
  outline.outer_wall = outer_wall_of(outline, walls, gaps, rim_cells, work);
  return outline;
}

bool has_a_way_through(const Outline& outline, const Work& work) {
  return outline.openings.size() == 2 &&
         !open_among(outline.openings[1],
                     flood(outline.inside, outline.openings[0], Connectivity::four, work))
              .empty();
}

// Walls run along the corridors. An arrow, a title or art meets them for less than `least_contact`.
Outline without_art(const Grid& open, const Grid& walls, double radius, std::int64_t least_contact,
                    const Work& work) {
  Outline with_all = trace_outline(open, walls, radius, work);
  if (with_all.openings.empty()) return with_all;
  const Contacts rooms(with_all.inside, Connectivity::four, walls, work);
  const Grid corridors = rooms.blobs_with(rooms.longest());
  const auto walls_along = [&](const Grid& cells) {
    const Contacts blobs(walls, Connectivity::eight, cells, work);
    return blobs.blobs_with(std::min(least_contact, blobs.longest() / 6));
  };
  // Other rooms count too where they lie among those walls, as in a maze with no solution.
  Grid true_walls = walls_along(corridors);
  const Box body = box_of(true_walls);
  if (const Grid among = only_in(body, with_all.inside, work); among != corridors)
    true_walls = walls_along(among);
  if (true_walls == walls) return with_all;
  Outline outline = without_art(open, true_walls, radius, least_contact, work);
  const bool is_whole = 10 * both(corridors, outline.inside, work).count() > 8 * corridors.count();
  const bool is_plainer =
      !outline.openings.empty() && outline.openings.size() <= with_all.openings.size();
  if (!is_whole || !is_plainer) return with_all;
  if (has_a_way_through(with_all, work)) {
    // Either a short piece of the outer wall has gone, or what parted one opening in two: that lies
    // mostly outside, or else in the opening.
    const Grid gone = both(inverted(true_walls, work), walls, work);
    const Grid between = Contacts(gone, Connectivity::eight, corridors, work).blobs_with(1);
    const Box box = box_around(with_all.openings[0], box_around(with_all.openings[1]));
    const bool is_wall = 2 * cropped(between, body, work).count() > between.count() &&
                         std::max(box.rows(), box.cols()) > least_contact / 4;
    if (is_wall || outline.openings.size() == 2) return with_all;
  }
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
  const Grid ring = flood(walls, {&first, 1}, Connectivity::eight, work);
  const Grid within = both(inverted(ring, work), filled, work);
  Grid rest = both(within, walls, work);
  // Thick or thin, a frame has a short side beside all that it holds. A closed outer wall has not.
  const std::int64_t side = both(grown(within, one_step, work), ring, work).count();
  if (2 * both(grown(inverted(rest, work), one_step, work), rest, work).count() <= side) return {};
  return rest;
}

// Tries wider and wider discs until a way leads through two openings; failing that, the first try
// stands. Blobs with a short edge are taken for specks at first, then longer ones for lettering,
// and at last none.
Outline best_outline(const Grid& open, const Grid& all_walls, const Work& work) {
  const Contacts edges(all_walls, Connectivity::eight, open, work);
  // No corridor is wider than the picture, and the disc's room must not outgrow a long one.
  const std::int64_t width =
      std::min({corridor_width(edges.blobs_with(edges.longest() / 10), work),
                corridor_width(all_walls, work) * 4, open.rows(), open.cols()});
  std::optional<Outline> first;
  std::optional<Grid> tried;
  for (const std::int64_t parts : {std::int64_t{100}, std::int64_t{10}, INT64_MAX}) {
    Grid walls = edges.blobs_with(edges.longest() / parts);
    if (walls == tried) continue;
    for (const double scale : {1.0, 1.5, 2.5, 4.0}) {
      Outline outline =
          without_art(open, walls, static_cast<double>(width) * scale, 6 * width, work);
      if (first ? has_a_way_through(outline, work) : outline.openings.size() == 2) return outline;
      const bool sealed = outline.openings.empty() && outline.inside.count() > 0;
      if (!first) first = std::move(outline);
      if (sealed) break;
    }
    tried = std::move(walls);
  }
  return std::move(first).value();
}

}  // namespace

Outline outline_of(const Grid& open, const Work& work) {
  const Grid walls = inverted(cropped(open, whole(open), work), work);
  Outline outline = best_outline(open, walls, work);
  if (!outline.openings.empty()) return outline;
  const std::optional<Grid> unframed = without_frame(walls, work);
  if (!unframed) return outline;
  Outline inner = best_outline(open, *unframed, work);
  return std::move(inner.openings.size() == 1 || inner.openings.size() == 2 ? inner : outline);
}

bool are_walls(const Grid& selected, const Work& work) {
  const auto is_a_maze = [&](const Grid& open) {
    return has_a_way_through(outline_of(open, work), work);
  };
  const bool is_under_45_percent = 20 * selected.count() < 9 * selected.rows() * selected.cols();
  return is_under_45_percent && !is_a_maze(selected) && is_a_maze(inverted(selected, work));
}

}  // namespace bitgrid::maze
