#pragma once

#include <algorithm>
#include <span>

#include "bitgrid/grid.hpp"

namespace bitgrid {

/// Rows [top, bottom) and columns [left, right).
struct Box {
  std::int64_t top = 0, left = 0, bottom = 0, right = 0;

  [[nodiscard]] std::int64_t rows() const { return bottom - top; }
  [[nodiscard]] std::int64_t cols() const { return right - left; }
  [[nodiscard]] bool empty() const { return rows() <= 0 || cols() <= 0; }

  [[nodiscard]] Box grown(std::int64_t by_rows, std::int64_t by_cols) const {
    return {top - by_rows, left - by_cols, bottom + by_rows, right + by_cols};
  }
  [[nodiscard]] Box within(const Box& other) const {
    return {std::max(top, other.top), std::max(left, other.left), std::min(bottom, other.bottom),
            std::min(right, other.right)};
  }
  [[nodiscard]] bool holds(Cell cell) const {
    return cell.row >= top && cell.row < bottom && cell.col >= left && cell.col < right;
  }
  /// The rows and the columns between a cell and the nearest cell of the box.
  [[nodiscard]] Cell distance_to(Cell cell) const {
    return {std::max<std::int64_t>({top - cell.row, cell.row - bottom + 1, 0}),
            std::max<std::int64_t>({left - cell.col, cell.col - right + 1, 0})};
  }
  /// The smallest box that also holds the cell.
  [[nodiscard]] Box with(Cell cell) const {
    if (empty()) return {cell.row, cell.col, cell.row + 1, cell.col + 1};
    return {std::min(top, cell.row), std::min(left, cell.col), std::max(bottom, cell.row + 1),
            std::max(right, cell.col + 1)};
  }

  friend bool operator==(const Box&, const Box&) = default;
};

/// Of a Grid or a GridView.
template <class Cells>
Box whole(const Cells& grid) {
  return {0, 0, grid.rows(), grid.cols()};
}

/// The smallest that holds the cells, and `box` too.
inline Box box_around(std::span<const Cell> cells, Box box = {}) {
  for (const Cell cell : cells) box = box.with(cell);
  return box;
}

}  // namespace bitgrid
