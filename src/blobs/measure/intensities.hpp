// The intensity images of a measurement, and their columns.
#pragma once

#include "bitgrid/blobs.hpp"
#include "blobs/measure/brightness.hpp"

namespace bitgrid {

/// Every form of intensity image, as one list. The one that has no name is called "intensity".
std::vector<Intensity> intensities_of(const Measurements& wanted, const GridView& grid);

/// Throws InvalidArgument if a name is empty, or comes twice.
void check_names(std::span<const Intensity> images);

/// The columns of one image. They stay good while the table lives.
class IntensityColumns {
 public:
  /// Adds them to the table.
  IntensityColumns(BlobTable& table, const std::string& name);

  void set(std::size_t index, const Brightness& blob) const;

 private:
  std::vector<double*> columns_;
};

}  // namespace bitgrid
