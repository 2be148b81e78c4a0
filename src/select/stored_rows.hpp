// A raster's rows as the numbers that labels, classes and intensities are.
#pragma once

#include "bitgrid/detail/stored_values.hpp"
#include "select/cell_values.hpp"

namespace bitgrid::io {

class StoredRows {
 public:
  /// `channel` is -1 for all of them together. The raster must outlive this object.
  StoredRows(Raster& raster, int channel);

  /// One row, from the cells that the raster gave; good until the next call. With no cells, it only
  /// tells the type and the width.
  ArrayView numbers(const std::uint8_t* cells, detail::Colour colour);

  [[nodiscard]] detail::Storage storage() const;

 private:
  CellValues values_;
  int colour_bits_ = 0;
  std::vector<std::uint64_t> space_;
};

}  // namespace bitgrid::io
