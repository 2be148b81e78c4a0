// A labelling with the options applied: holes filled, blobs split and filters run.
#pragma once

#include <optional>

#include "blobs/label/options.hpp"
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

}  // namespace bitgrid
