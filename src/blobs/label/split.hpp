// Parts the blobs of a mask at their necks.
#pragma once

#include "blobs/label/labelling.hpp"
#include "morphology/blob_box.hpp"

namespace bitgrid {

/// The runs of all parts that do not hold the first cell of their blob. With these numbers for
/// values, and 0 elsewhere, each part is a patch of one value.
class CutParts {
 public:
  /// Reads the grid twice. It needs the same bands when it is read again.
  CutParts(const Foreground& foreground, std::optional<double> depth, const Work& work);

  [[nodiscard]] bool empty() const { return empty_; }

  /// Gives the band of this number those values.
  void write_values(std::int64_t index, std::int64_t cols, Band& band) const;

 private:
  std::vector<std::vector<BlobRun>> bands_;
  bool empty_ = true;
};

}  // namespace bitgrid
