// Which blobs are kept.
#pragma once

#include "bitgrid/blobs.hpp"
#include "blobs/label/labelling.hpp"

namespace bitgrid {

/// Whether a blob passes the filters that its totals alone decide.
bool passes_filters(const Totals& blob, const BlobOptions& options, const Extent& extent,
                    const Transform* transform);

/// Says of each blob in turn whether it is among the largest; ties go to the first.
class AmongLargest {
 public:
  AmongLargest(std::vector<std::int64_t> areas, std::int64_t wanted);

  bool operator()(const Totals& blob) {
    return blob.area > first_dropped_ || (blob.area == first_dropped_ && ties_-- > 0);
  }

 private:
  std::int64_t first_dropped_ = 0, ties_ = 0;
};

void keep_largest(Labelling& labelling, std::int64_t wanted);

/// Keeps the blobs that hold one of the cells of each end that is no side. It takes a pass.
void keep_holders(Labelling& labelling, std::span<const End> ends, const Work& work);

/// A blob's area in the world, or its volume.
inline double world_area_of(const Totals& totals, const Transform& transform) {
  if (transform.degrees) return totals.weight;
  const double depth = transform.cell_depth > 0 ? transform.cell_depth : 1;
  return static_cast<double>(totals.area) * (transform.cell_area(0) * depth);
}

}  // namespace bitgrid
