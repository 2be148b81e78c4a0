// A labelling with the options applied: holes filled, blobs split and filters run.
#pragma once

#include <memory>
#include <optional>

#include "bitgrid/blobs.hpp"
#include "blobs/label/spaces.hpp"
#include "blobs/label/split.hpp"

namespace bitgrid {

/// `describe` also counts the cells that are not nodata.
enum class Purpose { count, paint, measure, describe };

class FilteredLabelling {
 public:
  FilteredLabelling(const GridView& grid, const BlobOptions& options, Purpose purpose,
                    LaterPass later_pass, const Work& work, const BandVisitor& visit = {});

  Labelling& operator*() { return *labelling_; }
  const Labelling& operator*() const { return *labelling_; }
  Labelling* operator->() { return &*labelling_; }
  const Labelling* operator->() const { return &*labelling_; }

 private:
  Spaces holes_;
  std::optional<CutParts> parts_;
  std::optional<Labelling> labelling_;
};

/// Throws InvalidArgument unless the options make sense for a grid of this size and place.
void check_options(const BlobOptions& options, const Extent& extent, const Transform* transform);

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

/// A blob's area in the world, or its volume.
inline double world_area_of(const Totals& totals, const Transform& transform) {
  if (transform.degrees) return totals.weight;
  const double depth = transform.cell_depth > 0 ? transform.cell_depth : 1;
  return static_cast<double>(totals.area) * (transform.cell_area(0) * depth);
}

}  // namespace bitgrid
