// Seeded grids to test on.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "bitgrid/bitgrid.hpp"

namespace bitgrid {

inline void PrintTo(const Cell& cell, std::ostream* out) { *out << cell.row << "," << cell.col; }

inline constexpr std::array thread_counts{1, 2, 7};

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(engine_() % limit); }
  Cell cell_in(const Grid& grid) { return {below(grid.rows()), below(grid.cols())}; }

  Cell open_cell_in(const Grid& grid) {
    Cell cell = cell_in(grid);
    for (int tries = 0; tries < 20 && !grid.at(cell); ++tries) cell = cell_in(grid);
    return cell;
  }

  /// Noise or smooth shapes, with a share of selected cells between the two given.
  Grid grid(std::int64_t rows, std::int64_t cols, double least = 0, double most = 1) {
    const double density = least + (most - least) * static_cast<double>(below(21)) / 20;
    if (below(3) != 0) return generate(Pattern::noise, rows, cols, {engine_(), density});
    const bool inverse = density > 0.5;
    Grid shapes =
        generate(Pattern::blobs, rows, cols, {engine_(), inverse ? 1 - density : density});
    if (inverse) shapes.invert();
    return shapes;
  }

  /// Mostly small, and often with a side at a word's boundary.
  Cell awkward_size() {
    const auto side = [&] {
      constexpr std::array sides{1, 2, 63, 64, 65, 129};
      return below(3) == 0 ? sides[below(sides.size())] : 1 + below(24);
    };
    return {side(), side()};
  }

  Grid awkward_grid(double least = 0, double most = 1) {
    const Cell size = awkward_size();
    return grid(size.row, size.col, least, most);
  }

 private:
  std::mt19937_64 engine_;
};

template <class Visit>
void each_cell(const Grid& grid, Visit&& visit) {
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) visit(cell);
  }
}

inline std::size_t index_in(const Grid& grid, Cell cell) {
  return cell.row * grid.cols() + cell.col;
}

/// Hands a grid out row by row, as a file does.
class Streamed : public RowSource {
 public:
  explicit Streamed(const Grid& grid) : grid_(grid) {}
  [[nodiscard]] std::int64_t rows() const override { return grid_.rows(); }
  [[nodiscard]] std::int64_t cols() const override { return grid_.cols(); }
  void read_row(std::int64_t row, std::span<Word> selected, std::span<Word> /*valid*/) override {
    EXPECT_TRUE(row == 0 || row == next_);
    next_ = row + 1;
    passes += row == 0 ? 1 : 0;
    std::ranges::copy(grid_.row(row), selected.begin());
  }

  int passes = 0;

 private:
  const Grid& grid_;
  std::int64_t next_ = 0;
};

/// The same cells in bands of a few rows, so that a small grid has seams and starts threads.
inline GridView in_bands(GridView view, std::int64_t height) {
  view.internal.band_height = height;
  return view;
}

/// Whether one step is allowed, straight from the definition.
inline bool is_step(const Grid& open, Cell from, Cell to, Moves moves, bool cut_corners) {
  const std::int64_t rows = std::abs(to.row - from.row);
  const std::int64_t cols = std::abs(to.col - from.col);
  if (std::max(rows, cols) != 1 || !open.at(from) || !open.at(to)) return false;
  if (rows + cols == 1 || moves == Moves::forward) return true;
  return moves == Moves::eight &&
         (cut_corners || (open.at({from.row, to.col}) && open.at({to.row, from.col})));
}

inline std::array<Cell, 8> around(Cell cell) {
  const auto [r, c] = cell;
  return {{{r - 1, c - 1},
           {r - 1, c},
           {r - 1, c + 1},
           {r, c - 1},
           {r, c + 1},
           {r + 1, c - 1},
           {r + 1, c},
           {r + 1, c + 1}}};
}

}  // namespace bitgrid
