#include "path/corner_graph.hpp"

namespace bitgrid {
namespace {

Grid open_squares(const Grid& framed) {
  Grid squares(framed.rows(), framed.cols());
  // The frame keeps one row's end apart from the next one's start.
  const Word* top = framed.row(0).data();
  const Word* bottom = framed.row(1).data();
  Word* out = squares.row(0).data();
  for (std::int64_t w = 0; w < (framed.rows() - 2) * framed.words_per_row(); ++w) {
    // A square is marked at its left column (first cell on the left):
    //   both     0 1 1 1 0 1 0
    //   squares  0 1 1 0 0 0 0
    const Word both = top[w] & bottom[w];
    out[w] = both & (both >> 1 | (top[w + 1] & bottom[w + 1]) << 63);
  }
  return squares;
}

}  // namespace

// A path that keeps off corners turns diagonally beside an obstacle; one that cuts them turns
// straight beside it, where the obstacle ends.
Grid corner_cells(const Grid& framed, Rule rule) {
  Grid corners(framed.rows(), framed.cols());
  for (std::int64_t r = 1; r + 1 < framed.rows(); ++r) {
    for (std::int64_t w = 0; w < framed.words_per_row(); ++w) {
      std::array<Word, 8> open{};
      for (int d = 0; d < 8; ++d) {
        open[d] = word_at(framed.row(r + compass[d].row), w * 64 + compass[d].col);
      }
      Word turns = 0;
      for (int d = 1; d < 8; d += 2) {
        const Word both_beside = open[d - 1] & open[turned(d, 1)];
        turns |= rule == Rule::eight_cutting ? open[d] & ~both_beside : ~open[d] & both_beside;
      }
      corners.row(r)[w] = turns & framed.row(r)[w];
    }
  }
  return corners;
}

CornerGraph::CornerGraph(const Grid& framed, Rule rule)
    : rule_(rule),
      stride_(64 * framed.words_per_row()),
      squares_(rule == Rule::eight ? open_squares(framed) : Grid()) {
  for (int d = 0; d < 8; ++d) {
    const Cell step = compass[d];
    ways_[d] = {place_of(step), d % 2 == 0 ? straight_cost : diagonal_cost, framed.row(0).data(),
                place_of(step)};
    if (rule != Rule::eight || d % 2 == 0) continue;
    ways_[d].gate = squares_.row(0).data();
    ways_[d].to_gate = place_of({std::min<Place>(step.row, 0), std::min<Place>(step.col, 0)});
  }
}

std::array<std::pair<int, std::int64_t>, 2> CornerGraph::stretches(Cell from, Cell to) const {
  const std::int64_t rows = std::abs(to.row - from.row);
  const std::int64_t cols = std::abs(to.col - from.col);
  const int upright = to.row < from.row ? north : south;
  const int level = to.col < from.col ? west : east;
  if (rule_ == Rule::four) return {{{upright, rows}, {level, cols}}};
  const int diagonal = upright == north && level == west ? west + 1 : (upright + level) / 2;
  return {
      {{diagonal, std::min(rows, cols)}, {rows > cols ? upright : level, std::abs(rows - cols)}}};
}

bool CornerGraph::is_clear(Cell from, Cell to) const {
  Place place = place_of(from);
  for (auto [direction, steps] : stretches(from, to)) {
    for (const Way ahead = ways_[direction]; steps > 0; --steps, place += ahead.step) {
      if (!ahead.is_open_from(place)) return false;
    }
  }
  return true;
}

void CornerGraph::walk(Cell to, std::vector<Cell>& cells) const {
  auto parts = stretches(cells.back(), to);
  if (!is_clear(cells.back(), to)) std::swap(parts[0], parts[1]);
  for (auto [direction, steps] : parts) {
    for (; steps > 0; --steps) cells.push_back(cells.back() + compass[direction]);
  }
}

}  // namespace bitgrid
