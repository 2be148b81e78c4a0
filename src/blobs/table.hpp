#pragma once

#include "bitgrid/blobs.hpp"
#include "blobs/census.hpp"

namespace bitgrid {

/// A table with room for `count` blobs in its basic columns.
BlobTable empty_table(std::size_t count);

/// Fills in the basic columns of one blob, in a grid of `rows` and `cols`.
inline void set_basics(BlobTable& table, std::size_t index, const Totals& blob, std::int64_t rows,
                       std::int64_t cols) {
  table.label[index] = static_cast<std::int64_t>(index) + 1;
  table.area[index] = blob.area;
  table.row_start[index] = blob.row_start;
  table.col_start[index] = blob.col_start;
  table.row_stop[index] = blob.row_stop;
  table.col_stop[index] = blob.col_stop;
  table.centroid_row[index] = to_double(blob.row_sum) / static_cast<double>(blob.area);
  table.centroid_col[index] = to_double(blob.col_sum) / static_cast<double>(blob.area);
  table.touches_border[index] = blob.touches_border(rows, cols);
}

/// The basic and world columns.
BlobTable basic_table(const Census& census, const Work& work);

}  // namespace bitgrid
