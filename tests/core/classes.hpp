// Seeded grids of values, and their blobs as a flood fill finds them.
#pragma once

#include <map>

#include "samples.hpp"

namespace bitgrid {

struct Classes {
  /// Noise, or patches that grow down and to the right; of a few values, 0 among them.
  Classes(Dice& dice, Cell size) : shape(size.row, size.col), values(size.row * size.col) {
    const std::int64_t count = 2 + dice.below(4);
    const std::int64_t grain = 1 + dice.below(3) * dice.below(12);
    each_cell(shape, [&](Cell cell) {
      const Cell from =
          dice.below(2) == 0 ? Cell{cell.row - 1, cell.col} : Cell{cell.row, cell.col - 1};
      const bool grows = shape.contains(from) && dice.below(grain) != 0;
      values[index_in(shape, cell)] = grows ? at(from) : dice.below(count);
    });
  }
  explicit Classes(Dice& dice) : Classes(dice, dice.awkward_size()) {}

  [[nodiscard]] std::int64_t at(Cell cell) const { return values[index_in(shape, cell)]; }
  [[nodiscard]] ArrayView view() const {
    return ArrayView::of(values.data(), shape.rows(), shape.cols());
  }

  /// By value, and with 0 as a class if `with_zero`.
  [[nodiscard]] std::vector<std::int64_t> labels(Connectivity connectivity,
                                                 bool with_zero = false) const {
    std::vector<std::int64_t> found(values.size());
    std::int64_t count = 0;
    each_cell(shape, [&](Cell first) {
      if ((at(first) == 0 && !with_zero) || found[index_in(shape, first)] != 0) return;
      found[index_in(shape, first)] = ++count;
      for (std::vector<Cell> open{first}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        for (const Cell next : neighbours(cell, connectivity)) {
          if (at(next) != at(cell) || found[index_in(shape, next)] != 0) continue;
          found[index_in(shape, next)] = count;
          open.push_back(next);
        }
      }
    });
    return found;
  }

  [[nodiscard]] std::vector<Cell> neighbours(Cell cell, Connectivity connectivity) const {
    std::vector<Cell> cells;
    for (const Cell next : around(cell)) {
      const bool corner = next.row != cell.row && next.col != cell.col;
      if (shape.contains(next) && (!corner || connectivity == Connectivity::eight))
        cells.push_back(next);
    }
    return cells;
  }

  Grid shape;
  std::vector<std::int64_t> values;
};

inline Connectivity connectivity_in_turn(int turn) {
  return turn % 2 == 0 ? Connectivity::four : Connectivity::eight;
}

}  // namespace bitgrid
