#pragma once

#include "bitgrid/blobs.hpp"
#include "blobs/label/labelling.hpp"

namespace bitgrid {

/// A table with room for `count` blobs in its basic columns.
BlobTable empty_table(std::size_t count);

/// Fills in the basic columns, blob after blob, for a grid of `rows` and `cols`. It holds plain
/// pointers, so that they stay in registers.
class BasicsWriter {
 public:
  BasicsWriter(BlobTable& table, std::size_t first, std::int64_t rows, std::int64_t cols)
      : table_(table), next_(first), rows_(rows), cols_(cols) {}

  void add(const Totals& blob) {
    label_[next_] = static_cast<std::int64_t>(next_) + 1;
    area_[next_] = blob.area;
    row_start_[next_] = blob.row_start;
    col_start_[next_] = blob.col_start;
    row_stop_[next_] = blob.row_stop;
    col_stop_[next_] = blob.col_stop;
    centroid_row_[next_] = to_double(blob.row_sum) / static_cast<double>(blob.area);
    centroid_col_[next_] = to_double(blob.col_sum) / static_cast<double>(blob.area);
    touches_border_[next_++] = blob.touches_border(rows_, cols_);
  }

 private:
  BlobTable& table_;
  std::size_t next_;
  std::int64_t rows_, cols_;
  std::int64_t* label_ = table_.label.data();
  std::int64_t* area_ = table_.area.data();
  std::int64_t* row_start_ = table_.row_start.data();
  std::int64_t* col_start_ = table_.col_start.data();
  std::int64_t* row_stop_ = table_.row_stop.data();
  std::int64_t* col_stop_ = table_.col_stop.data();
  double* centroid_row_ = table_.centroid_row.data();
  double* centroid_col_ = table_.centroid_col.data();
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
