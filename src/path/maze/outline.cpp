#include "path/maze/outline.hpp"

#include "grid/flood.hpp"
#include "path/maze/masks.hpp"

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
  Grid rim = both(inverted(shrunk(unswept, 0.6, work), work), unswept, work);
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
  std::erase(outline.openings, std::vector<Cell>());
  outline.has_many_openings = outline.openings.size() > 2;
  for (const auto& opening : outline.openings)
    outline.open_share += static_cast<double>(opening.size()) / rim_cells;
  return outline;
}

// Walls run along the corridors. An arrow, a title or art meets them for a few widths at most, or
// for less than one part in `parts` of what the longest wall does.
Outline without_art(const Grid& open, const Grid& walls, std::int64_t width, double scale,
                    std::int64_t parts, const Work& work) {
  const double radius = static_cast<double>(width) * scale;
  Outline with_all = trace_outline(open, walls, radius, work);
  if (with_all.openings.empty()) return with_all;
  const Contacts rooms(with_all.inside, Connectivity::four, walls, work);
  const Grid corridors = rooms.blobs_with(rooms.longest());
  const Contacts blobs(walls, Connectivity::eight, corridors, work);
  const Grid true_walls =
      blobs.blobs_with(std::max(std::min(6 * width, blobs.longest() / 6), blobs.longest() / parts));
  if (true_walls == walls) return with_all;
  Outline outline = without_art(open, true_walls, width, scale, parts, work);
  outline.has_many_openings = with_all.has_many_openings;
  const bool is_whole = 10 * both(corridors, outline.inside, work).count() > 8 * corridors.count();
  const bool is_plainer =
      !outline.openings.empty() && outline.openings.size() <= with_all.openings.size();
  return std::move(is_whole && is_plainer ? outline : with_all);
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
  const std::int64_t side = both(grown(within, 0.6, work), ring, work).count();
  if (2 * both(grown(inverted(rest, work), 0.6, work), rest, work).count() <= side) return {};
  return rest;
}

// Tries wider and wider discs until there are two openings; failing that, the first try stands.
// Blobs with a short edge are taken for lettering at first, then only for specks, and at last none.
Outline best_outline(const Grid& open, const Grid& all_walls, const Work& work) {
  const Contacts edges(all_walls, Connectivity::eight, open, work);
  std::optional<Outline> first;
  std::optional<Grid> tried;
  for (const std::int64_t parts : {std::int64_t{10}, std::int64_t{100}, INT64_MAX}) {
    Grid walls = edges.blobs_with(edges.longest() / parts);
    if (walls == tried) continue;
    // No corridor is wider than the picture, and the disc's room must not outgrow a long one.
    const std::int64_t width =
        std::min({corridor_width(walls, work), corridor_width(all_walls, work) * 4, open.rows(),
                  open.cols()});
    for (const double scale : {1.0, 1.5, 2.5, 4.0}) {
      Outline outline = without_art(open, walls, width, scale, parts, work);
      if (first) outline.has_many_openings = first->has_many_openings;
      if (outline.openings.size() == 2) return outline;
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
    return outline_of(open, work).openings.size() == 2;
  };
  return 20 * selected.count() < 9 * selected.rows() * selected.cols() && !is_a_maze(selected) &&
         is_a_maze(inverted(selected, work));
}

}  // namespace bitgrid::maze
