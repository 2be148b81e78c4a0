// A labelling with the options applied: holes filled and filters run.
#pragma once

#include <memory>
#include <optional>

#include "bitgrid/blobs.hpp"
#include "blobs/label/labelling.hpp"

namespace bitgrid {

enum class Purpose { count, paint, measure };

class FilteredLabelling {
 public:
  FilteredLabelling(const GridView& grid, const BlobOptions& options, Purpose purpose,
                    LaterPass later_pass, const Work& work);

  Labelling& operator*() { return *labelling_; }
  const Labelling& operator*() const { return *labelling_; }
  Labelling* operator->() { return &*labelling_; }
  const Labelling* operator->() const { return &*labelling_; }

 private:
  std::unique_ptr<Labelling> holes_;
  std::optional<Labelling> labelling_;
};

/// The enclosed spaces between a foreground's blobs, either those that hold nodata or the others.
std::unique_ptr<Labelling> enclosed_spaces(const Foreground& foreground, bool with_nodata,
                                           const Work& work);

/// A blob's area in the world.
inline double world_area_of(const Totals& totals, const Transform& transform) {
  return transform.degrees ? totals.weight
                           : static_cast<double>(totals.area) * transform.cell_area(0);
}

}  // namespace bitgrid
