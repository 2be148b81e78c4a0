// Which numbers a raster holds, and where to split them.
#pragma once

#include <map>

#include "bitgrid/detail/work.hpp"
#include "select/cell_values.hpp"

namespace bitgrid::io {

using Counts = std::map<Number, std::int64_t>;

struct Histogram {
  /// Without nodata. If they are not `exact`, these are the centres of 256 equal bins.
  Counts counts;
  bool exact = true;
  Number min = 0, max = 0;
  /// If there are at most two numbers: the one whose cells were kept.
  std::optional<Number> first;
};

/// Counts are exact for types of up to 16 bits, and for up to 256 different numbers. The cells of
/// the first number go to `first_cells`, if that is not null, so a mask need not be decoded twice.
Histogram histogram_of(CellValues& values, Grid* first_cells, const Work& work);

/// Otsu's threshold, of at least two numbers: the last number of the lower class.
Number otsu_threshold(const Counts& counts);

std::string to_text(Number number, ValueType type);

}  // namespace bitgrid::io
