#pragma once

#include <cmath>

#include "bitgrid/blobs.hpp"
#include "blobs/label/labelling.hpp"

namespace bitgrid {

/// A table with room for `count` blobs in its basic columns, which a BasicsWriter must fill.
BlobTable empty_table(std::size_t count, bool of_volume);

/// The column `area`, or `volume`.
template <class Table>
auto& cells_in(Table& table) {
  return table.of_volume ? table.volume : table.area;
}

/// Fills in the basic columns, blob after blob. It holds plain
/// pointers, so that they stay in registers.
class BasicsWriter {
 public:
  BasicsWriter(BlobTable& table, std::size_t first, const Border& border)
      : table_(table), next_(first), border_(border) {}

  void add(const Totals& blob) {
    label_[next_] = static_cast<std::int64_t>(next_) + 1;
    area_[next_] = blob.area;
    row_start_[next_] = blob.row_start;
    col_start_[next_] = blob.col_start;
    row_stop_[next_] = blob.row_stop;
    col_stop_[next_] = blob.col_stop;
    centroid_row_[next_] = to_double(blob.row_sum) / static_cast<double>(blob.area);
    centroid_col_[next_] = to_double(blob.col_sum) / static_cast<double>(blob.area);
    if (of_volume_) {
      plane_start_[next_] = blob.plane_start;
      plane_stop_[next_] = blob.plane_stop;
      centroid_plane_[next_] = to_double(blob.plane_sum) / static_cast<double>(blob.area);
    }
    touches_border_[next_++] = border_.is_touched_by(blob);
  }

  /// A blob has no centroid along an axis that it winds right round.
  void add(const Totals& blob, Wrap winding) {
    add(blob);
    if (winding.planes) centroid_plane_[next_ - 1] = NAN;
    if (winding.rows) centroid_row_[next_ - 1] = NAN;
    if (winding.cols) centroid_col_[next_ - 1] = NAN;
  }

 private:
  BlobTable& table_;
  std::size_t next_;
  Border border_;
  bool of_volume_ = table_.of_volume;
  std::int64_t* label_ = table_.label.data();
  std::int64_t* area_ = cells_in(table_).data();
  std::int64_t* row_start_ = table_.row_start.data();
  std::int64_t* col_start_ = table_.col_start.data();
  std::int64_t* row_stop_ = table_.row_stop.data();
  std::int64_t* col_stop_ = table_.col_stop.data();
  double* centroid_row_ = table_.centroid_row.data();
  double* centroid_col_ = table_.centroid_col.data();
  std::int64_t* plane_start_ = table_.plane_start.data();
  std::int64_t* plane_stop_ = table_.plane_stop.data();
  double* centroid_plane_ = table_.centroid_plane.data();
  bool* touches_border_ = table_.touches_border.data();
};

/// Fills in the values that the blobs were found by: as their labels, or in a column of their own.
/// for_each(visit) gives each blob's totals in turn.
template <class ForEach>
void add_values(BlobTable& table, By by, bool is_unsigned, ForEach&& for_each) {
  if (by == By::selection) return;
  std::int64_t* next = (by == By::label ? table.label : table.value.emplace(table.size())).data();
  for_each([&](const Totals& blob) { *next++ = blob.value; });
  if (is_unsigned) table.unsigned_columns.emplace_back(by == By::label ? "label" : "value");
}

/// The basic and world columns, and the values.
BlobTable basic_table(const Labelling& labelling, const Work& work);

}  // namespace bitgrid
