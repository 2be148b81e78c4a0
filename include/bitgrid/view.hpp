#pragma once

#include "bitgrid/grid.hpp"
#include "bitgrid/world.hpp"

namespace bitgrid {

/// A grid that comes row by row, so that it need not fit in memory.
class RowSource {
 public:
  virtual ~RowSource() = default;

  [[nodiscard]] virtual std::int64_t rows() const = 0;
  [[nodiscard]] virtual std::int64_t cols() const = 0;
  [[nodiscard]] virtual bool has_nodata() const { return false; }
  [[nodiscard]] virtual const Transform* transform() const { return nullptr; }

  /// Fills in the words of a row, laid out as in Grid. Rows are asked for in order from 0, one call
  /// at a time, and again from 0 for each further pass. `valid` (set where the cell is not nodata)
  /// is empty unless has_nodata() is true and the caller needs it.
  virtual void read_row(std::int64_t row, std::span<Word> selected, std::span<Word> valid) = 0;
};

/// What every job takes: a Grid, an ArrayView, a RowSource or a Map. It owns nothing.
class GridView {
 public:
  GridView(const Grid& grid) : grid_(&grid), rows_(grid.rows()), cols_(grid.cols()) {}
  GridView(const ArrayView& array);
  GridView(RowSource& source);

  /// With nodata wherever `valid` is unselected, and a place in the world. Either may be null.
  GridView(const Grid& grid, const Grid* valid, const Transform* transform);

  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] std::int64_t cols() const { return cols_; }
  [[nodiscard]] const Transform* transform() const { return transform_; }

 private:
  friend class BandReader;

  const Grid* grid_ = nullptr;
  const Grid* valid_ = nullptr;
  RowSource* source_ = nullptr;
  ArrayView array_;
  const Transform* transform_ = nullptr;
  std::int64_t rows_ = 0;
  std::int64_t cols_ = 0;
};

}  // namespace bitgrid
