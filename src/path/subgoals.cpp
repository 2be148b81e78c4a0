#include "path/subgoals.hpp"

namespace bitgrid {
namespace {

Grid without(Grid grid, const Grid& taken) {
  for (std::int64_t r = 0; r < grid.rows(); ++r) {
    for (std::int64_t w = 0; w < grid.words_per_row(); ++w) grid.row(r)[w] &= ~taken.row(r)[w];
  }
  return grid;
}

std::int64_t sign_of(std::int64_t value) { return std::clamp<std::int64_t>(value, -1, 1); }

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

Subgoals::Subgoals(const Grid& framed, Rule rule)
    : open_(framed),
      rule_(rule),
      corners_(corner_cells(framed, rule)),
      plain_(without(framed, corners_)),
      lines_(plain_),
      first_in_word_(framed.rows() * framed.words_per_row()) {
  cells_.reserve(corners_.count());
  for_each_cell(corners_, [&](Cell cell) { cells_.push_back(cell); });
  for (auto id = static_cast<NodeId>(cells_.size()); id-- > 0;) {
    first_in_word_[cells_[id].row * framed.words_per_row() + cells_[id].col / 64] = id;
  }
}

NodeId Subgoals::id_of(Cell subgoal) const {
  const Word before = corners_.row(subgoal.row)[subgoal.col / 64] & (bit_of(subgoal.col) - 1);
  return first_in_word_[subgoal.row * corners_.words_per_row() + subgoal.col / 64] +
         std::popcount(before);
}

// The plain cells straight ahead, up to `limit`. A subgoal that stops them within it is an end.
template <int D>
std::int64_t Subgoals::look(Cell cell, std::int64_t limit, std::vector<Cell>& ends) const {
  const auto line = lines_.from<D>(cell);
  for (std::int64_t done = 0; done < limit; done += line.width) {
    const int plain = line.nearest(~line.cells(done + 1));
    if (plain >= line.width) continue;
    if (done + plain >= limit) break;
    const Cell stop = cell + compass[D] * (done + plain + 1);
    if (is_subgoal(stop)) ends.push_back(stop);
    return done + plain;
  }
  return limit;
}

// Walks in direction D and looks to both sides, never farther than from the cell before.
template <int D, int One, int Other>
void Subgoals::sweep(Cell cell, std::int64_t one, std::int64_t other,
                     std::vector<Cell>& ends) const {
  while (can_step(cell, compass[D])) {
    cell = cell + compass[D];
    if (!lines_.at(cell)) return ends.push_back(cell);
    one = look<One>(cell, one, ends);
    other = look<Other>(cell, other, ends);
  }
}

void Subgoals::find_legs(Cell cell, bool later_only, std::vector<Cell>& ends) const {
  constexpr std::int64_t far = 2 * Grid::max_side;
  const std::size_t known = ends.size();
  const std::int64_t left = look<west>(cell, far, ends);
  if (later_only) ends.resize(known);
  const std::int64_t right = look<east>(cell, far, ends);
  if (rule_ == Rule::four) {
    sweep<south, west, east>(cell, left, right, ends);
    if (!later_only) sweep<north, west, east>(cell, left, right, ends);
    return;
  }
  const std::int64_t down = look<south>(cell, far, ends);
  sweep<south - 1, east, south>(cell, right, down, ends);
  sweep<south + 1, west, south>(cell, left, down, ends);
  if (later_only) return;
  const std::int64_t up = look<north>(cell, far, ends);
  sweep<east - 1, east, north>(cell, right, up, ends);
  sweep<west + 1, west, north>(cell, left, up, ends);
}

Cell Subgoals::step_towards(Cell from, Cell to) const {
  const std::int64_t down = sign_of(to.row - from.row);
  return {down, rule_ == Rule::four && down != 0 ? 0 : sign_of(to.col - from.col)};
}

bool Subgoals::can_step(Cell from, Cell step) const {
  const auto open = [&](std::int64_t r, std::int64_t c) {
    return test_bit(open_.row(from.row + r).data(), from.col + c);
  };
  return open(step.row, step.col) &&
         (rule_ != Rule::eight || (open(step.row, 0) && open(0, step.col)));
}

bool Subgoals::is_clear(Cell from, Cell to) const {
  while (from != to) {
    const Cell step = step_towards(from, to);
    if (!can_step(from, step)) return false;
    from = from + step;
  }
  return true;
}

void Subgoals::walk(Cell to, std::vector<Cell>& cells) const {
  for (Cell cell = cells.back(); cell != to;) cells.push_back(cell = cell + step_towards(cell, to));
}

}  // namespace bitgrid
