#pragma once

#include <memory>
#include <optional>

#include "bitgrid/detail/extent.hpp"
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

struct Map;

namespace detail {

class StoredValues;

/// The cells that a view shows: those of its selection, or else some that are not nodata.
enum class Shown { selected, nonzero, zero, all };

struct ViewExtras {
  std::shared_ptr<const void> owner;  ///< Of what the view has taken over.
  const Map* map = nullptr;  ///< For what a file says of the cells, not for the cells themselves.
  std::int64_t band_height = 0;  ///< In rows; 0 for the usual one.
  /// Without them, an array's numbers are its own, and any other grid's are 0 and 1.
  std::shared_ptr<StoredValues> values{};
  Shown shown = Shown::selected;
  Voxel origin{};                    ///< Of a chunk in the whole grid, for messages.
  const Transform* place = nullptr;  ///< In place of its own.
  std::optional<Extent> volume{};    ///< If its rows are those of a volume, plane after plane.
};

}  // namespace detail

/// What every job takes: a Grid, an ArrayView, a RowSource, a Map or a MapFile. It takes over a
/// temporary Grid or Map. Anything else that it looks at must outlive it.
class GridView {
 public:
  GridView(const Grid& grid) : grid_(&grid), rows_(grid.rows()), cols_(grid.cols()) {}
  GridView(Grid&& grid) : GridView(std::move(grid), nullptr, nullptr) {}
  GridView(const Grid&& grid) : GridView(Grid(grid)) {}
  GridView(const ArrayView& array);
  GridView(RowSource& source);

  /// With nodata wherever `valid` is unselected, and a place in the world. Either may be null.
  GridView(const Grid& grid, const Grid* valid, const Transform* transform);
  GridView(Grid&& grid, const Grid* valid, const Transform* transform);

  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] std::int64_t cols() const { return cols_; }
  [[nodiscard]] const Transform* transform() const {
    return internal.place != nullptr ? internal.place : transform_;
  }

  detail::ViewExtras internal;  ///< Not promised.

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

namespace detail {

/// That of the numbers that `by` and the sieve look at.
[[nodiscard]] ValueType type_of_values(const GridView& grid);

inline Extent extent_of(const GridView& view) {
  return view.internal.volume.value_or(Extent{1, view.rows(), view.cols()});
}

}  // namespace detail

}  // namespace bitgrid
