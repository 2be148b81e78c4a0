// The columns that say where a cell is.
#pragma once

#include "bitgrid/detail/csv.hpp"

namespace bitgrid::io {

inline void add_cell_names(CsvWriter& csv, const detail::Extent& extent) {
  if (extent.is_volume) csv.add("plane");
  csv.add("row");
  csv.add("col");
}

inline void add_cell(CsvWriter& csv, const detail::Extent& extent, Cell cell) {
  const auto [plane, row, col] = extent.voxel(cell);
  if (extent.is_volume) csv.add(plane);
  csv.add(row);
  csv.add(col);
}

}  // namespace bitgrid::io
