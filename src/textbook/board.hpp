#pragma once

#include <vector>

#include "grid/bits.hpp"
#include "grid/steps.hpp"

namespace bitgrid::textbook {

/// A plain 2D array.
template <class T>
struct Board {
  Board(std::int64_t height, std::int64_t width, T value)
      : rows(height), cols(width), cells(height * width, value) {}

  Board(const Grid& grid, T unselected, T selected) : Board(grid.rows(), grid.cols(), unselected) {
    for_each_cell(grid, [&](Cell cell) { (*this)[cell] = selected; });
  }

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
  T& operator[](Cell cell) { return cells[cell.row * cols + cell.col]; }
  const T& operator[](Cell cell) const { return cells[cell.row * cols + cell.col]; }

  std::int64_t rows, cols;
  std::vector<T> cells;
};

}  // namespace bitgrid::textbook
