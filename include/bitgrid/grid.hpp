#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>

#include "bitgrid/array.hpp"
#include "bitgrid/buffer.hpp"

namespace bitgrid {

/// 64 cells of a row. The cell in column c is bit c % 64 of word c / 64.
using Word = std::uint64_t;

/// Counted from zero, with (0, 0) at the top left.
struct Cell {
  std::int64_t row = 0;
  std::int64_t col = 0;

  friend bool operator==(const Cell&, const Cell&) = default;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
  friend std::strong_ordering operator<=>(const Cell&, const Cell&) = default;
};

/// Hears how much of a call is done, from 0 to 1, often and only on the calling thread.
/// Returning false makes the call throw Cancelled.
using Progress = std::function<bool(double done)>;

/// Selected and unselected cells, one bit each.
class Grid {
 public:
  /// The most rows, and the most columns.
  static constexpr std::int64_t max_side = 4'000'000'000;

  Grid() = default;
  Grid(std::int64_t rows, std::int64_t cols, bool selected = false);

  /// Not promised. With Touch::wholly, every word must be written before it is read.
  Grid(std::int64_t rows, std::int64_t cols, detail::Touch touch);

  /// Selects the array's non-zero cells; NaN is only unselected. `threads` = 0 means all.
  explicit Grid(const ArrayView& array, int threads = 0);

  /// One string a row, in which '1' and '#' are selected: Grid::from_rows({"010", "111"}).
  static Grid from_rows(std::initializer_list<std::string_view> rows);

  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] std::int64_t cols() const { return cols_; }
  [[nodiscard]] std::int64_t words_per_row() const { return (cols_ + 63) >> 6; }

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows_ && cell.col >= 0 && cell.col < cols_;
  }

  /// Whether the cell is selected; false outside the grid.
  [[nodiscard]] bool at(Cell cell) const {
    return contains(cell) && (row(cell.row)[cell.col >> 6] >> (cell.col & 63) & 1) != 0;
  }

  /// Throws InvalidArgument outside the grid.
  void set(Cell cell, bool selected = true);

  /// A row's words. Rows follow each other in memory. Bits past the last column must stay zero.
  [[nodiscard]] std::span<const Word> row(std::int64_t index) const {
    return {words_.data() + index * words_per_row(), static_cast<std::size_t>(words_per_row())};
  }
  [[nodiscard]] std::span<Word> row(std::int64_t index) {
    return {words_.data() + index * words_per_row(), static_cast<std::size_t>(words_per_row())};
  }

  /// The number of selected cells.
  [[nodiscard]] std::int64_t count() const;

  void invert();

  /// One bool a cell, row after row.
  [[nodiscard]] Buffer<bool> unpack() const;

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  std::int64_t rows_ = 0;
  std::int64_t cols_ = 0;
  Buffer<Word> words_;
};

}  // namespace bitgrid
