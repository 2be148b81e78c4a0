// A census with the options applied: holes filled and filters run.
#pragma once

#include <memory>
#include <optional>

#include "bitgrid/blobs.hpp"
#include "blobs/census.hpp"

namespace bitgrid {

enum class Purpose { count, label, measure };

class Survey {
 public:
  Survey(const GridView& grid, const BlobOptions& options, Purpose purpose, const Work& work);

  Census& operator*() { return *census_; }
  const Census& operator*() const { return *census_; }
  Census* operator->() { return &*census_; }
  const Census* operator->() const { return &*census_; }

 private:
  std::unique_ptr<Census> holes_;
  std::optional<Census> census_;
};

/// Whether corners connect. Throws InvalidArgument for a number that is neither 4 nor 8.
[[nodiscard]] bool is_diagonal(Connectivity connectivity);

/// The enclosed spaces between a subject's blobs, either those that hold nodata or the others.
std::unique_ptr<Census> enclosed_spaces(const Subject& subject, bool with_nodata, const Work& work);

/// A blob's area in the world.
inline double world_area_of(const Totals& totals, const Transform& transform) {
  return transform.degrees ? totals.weight
                           : static_cast<double>(totals.area) * transform.cell_area(0);
}

}  // namespace bitgrid
