#include "bitgrid/detail/checks.hpp"

#include <fmt/format.h>

#include "bitgrid/error.hpp"

namespace bitgrid {

void check_size(std::int64_t rows, std::int64_t cols) {
  if (rows < 0 || cols < 0 || rows > Grid::max_side || cols > Grid::max_side ||
      (cols != 0 && rows > (std::int64_t{1} << 56) / cols)) {
    throw InvalidArgument(
        fmt::format("a grid cannot have {} rows and {} columns; each side is from 0 to {}", rows,
                    cols, Grid::max_side));
  }
}

void check_inside(Cell cell, std::int64_t rows, std::int64_t cols, std::string_view what) {
  const bool negative = cell.row < 0 || cell.col < 0;
  if (!negative && cell.row < rows && cell.col < cols) return;
  std::string hint;
  if (negative) {
    hint = "; cells count from 0,0 at the top left, never from the far end";
  } else if (cell.col < rows && cell.row < cols) {
    hint = fmt::format("; cells are ROW,COL: did you mean {},{}?", cell.col, cell.row);
  } else if (rows > 0 && cols > 0) {
    hint = fmt::format("; the last cell is {},{}", rows - 1, cols - 1);
  }
  throw InvalidArgument(fmt::format("{} {},{} is outside the grid ({} rows, {} columns){}", what,
                                    cell.row, cell.col, rows, cols, hint));
}

void check_same_size(const detail::Message& what, std::int64_t rows, std::int64_t cols,
                     std::int64_t grid_rows, std::int64_t grid_cols) {
  if (rows == grid_rows && cols == grid_cols) return;
  throw InvalidArgument(detail::Message(what) += fmt::format(
                            " has {} rows and {} columns, but the grid has {} rows and {} columns",
                            rows, cols, grid_rows, grid_cols));
}

void check_same_length(std::string_view these, std::size_t length, std::string_view those,
                       std::size_t other_length) {
  if (length == other_length) return;
  throw InvalidArgument(
      fmt::format("there are {} {}, but {} {}", length, these, other_length, those));
}

}  // namespace bitgrid
