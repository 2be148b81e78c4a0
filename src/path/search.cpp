// Searches a window round the ends, and widens it until no path that leaves it could be shorter.
#include "path/search.hpp"

#include "grid/flood.hpp"

namespace bitgrid {
namespace {

constexpr std::int64_t small_grid = 1 << 16;
constexpr std::int64_t first_margin = 32;

// A diagonal step that keeps off corners needs four open cells in a square.
bool has_open_square(const Grid& grid) {
  for (std::int64_t r = 1; r < grid.rows(); ++r) {
    Word carry = 0;
    Word squares = 0;
    for (std::int64_t w = 0; w < grid.words_per_row(); ++w) {
      const Word both = grid.row(r - 1)[w] & grid.row(r)[w];
      squares |= both & (both << 1 | carry);
      carry = both >> 63;
    }
    if (squares != 0) return true;
  }
  return false;
}

// Whether what the seeds can reach stays clear of the window's edges inside the grid.
bool is_shut_in(const Grid& window, std::span<const Cell> seeds, Rule rule, const Box& box,
                const Box& whole, const Work& work) {
  const Grid reached = flood(window, seeds, connectivity_of(rule), work);
  const auto row_is_reached = [&](std::int64_t r) {
    return std::ranges::any_of(reached.row(r), [](Word word) { return word != 0; });
  };
  if (box.top > whole.top && row_is_reached(frame)) return false;
  if (box.bottom < whole.bottom && row_is_reached(frame + box.rows() - 1)) return false;
  for (std::int64_t r = 0; r < window.rows(); ++r) {
    if (box.left > whole.left && reached.at({r, frame})) return false;
    if (box.right < whole.right && reached.at({r, frame + box.cols() - 1})) return false;
  }
  return true;
}

// No path that goes more than `margin` cells beyond the box of the ends costs less.
Cost cost_of_leaving(const Query& query, std::int64_t margin) {
  const bool single = query.starts.size() == 1 && query.goals.size() == 1;
  const Cell apart = single ? query.starts[0] - query.goals[0] : Cell{};
  const std::int64_t rows = std::abs(apart.row);
  const std::int64_t cols = std::abs(apart.col);
  return std::min(free_cost(query.rule, rows + 2 * (margin + 1), cols),
                  free_cost(query.rule, rows, cols + 2 * (margin + 1)));
}

Found search_window(const Grid& window, const Query& query, const Work& work) {
  if (query.starts.empty()) return {.reason = Reason::start_blocked};
  if (query.goals.empty()) return {.reason = Reason::goal_blocked};
  if (query.rule == Rule::four || (query.rule == Rule::eight && !has_open_square(window))) {
    return search_by_detours(window, query, work);
  }
  return search_by_jumps(window, query, work);
}

}  // namespace

Found search(const GridView& grid, const Query& query, const Disc& disc, const Work& work) {
  if (query.starts.empty()) return {.reason = Reason::start_blocked};
  const Box all = whole(grid);
  const Box ends = box_around(query.goals, box_around(query.starts));
  std::int64_t effort = 0;
  for (std::int64_t margin = first_margin + (ends.rows() + ends.cols()) / 4;;) {
    Box box = ends.grown(margin, margin).within(all);
    if (all.rows() * all.cols() <= small_grid + 16 * box.rows() * box.cols()) box = all;
    const Cell origin = origin_of_window(box);
    const Grid window = framed_window(grid, box, disc, work.part(0, 0));
    const std::vector<Cell> starts = open_among(query.starts, window, origin);
    const std::vector<Cell> goals = open_among(query.goals, window, origin);
    Found found = search_window(window, {starts, goals, query.rule, query.with_cells}, work);
    found.effort = effort += found.effort + window.rows() * window.words_per_row() / 2;
    for (Cell& cell : found.cells) cell = cell + origin;
    if (box == all || found.reason != Reason::disconnected) return found;
    if (found.cost != unreachable) {
      if (found.cost <= cost_of_leaving(query, margin)) return found;
      while (found.cost > cost_of_leaving(query, margin)) margin += margin / 4;
    } else if (is_shut_in(window, goals, query.rule, box, all, work) ||
               is_shut_in(window, starts, query.rule, box, all, work)) {
      return found;
    } else {
      margin *= 4;
    }
  }
}

}  // namespace bitgrid
