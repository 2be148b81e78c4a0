// Straight lines between the centres of two cells.
#pragma once

#include <cstdlib>

#include "morphology/erosion.hpp"

namespace bitgrid {

/// Whether a disc can slide from one cell to the other. One of radius 0 may touch the corner of a
/// closed cell only if it `cuts_corners`. The grid's edge is no obstacle: a line comes no nearer to
/// it than its ends do.
bool slides_freely(const Grid& open, Cell from, Cell to, const Disc& disc, bool cuts_corners);

/// Calls visit(cell, the share of the line that lies in it) for each cell that it runs through.
template <class Visit>
void for_each_crossed(Cell from, Cell to, const Visit& visit) {
  // The line is `whole` long. It enters a new row at each odd multiple of `per_row`.
  const std::int64_t rows = std::abs(to.row - from.row);
  const std::int64_t cols = std::abs(to.col - from.col);
  const std::int64_t per_row = std::max<std::int64_t>(cols, 1);
  const std::int64_t per_col = std::max<std::int64_t>(rows, 1);
  const std::int64_t whole = 2 * per_row * per_col;
  std::int64_t next_row = rows == 0 ? INT64_MAX : per_row;
  std::int64_t next_col = cols == 0 ? INT64_MAX : per_col;
  Cell at = from;
  for (std::int64_t done = 0; done < whole;) {
    const std::int64_t next = std::min({next_row, next_col, whole});
    visit(at, static_cast<double>(next - done) / static_cast<double>(whole));
    done = next;
    if (next == next_row) at.row += to.row > from.row ? 1 : -1, next_row += 2 * per_row;
    if (next == next_col) at.col += to.col > from.col ? 1 : -1, next_col += 2 * per_col;
  }
}

}  // namespace bitgrid
