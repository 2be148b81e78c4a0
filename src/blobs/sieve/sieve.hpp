#pragma once

#include "bitgrid/sieve.hpp"
#include "blobs/label/filtered_labelling.hpp"

namespace bitgrid {

/// Decides what becomes of each patch of a grid.
class Sieve {
 public:
  Sieve(const GridView& classes, const SieveOptions& options);

  [[nodiscard]] const SieveResult& counts() const { return counts_; }
  [[nodiscard]] bool found_nodata() const;
  /// Whether any cell that is not nodata has this value.
  [[nodiscard]] bool has_class(std::int64_t value) const;

  /// Calls visit(task, band) for each band, with its new values, on any thread.
  void for_each_band(const std::function<void(const Task&, Band&)>& visit) const;

 private:
  Work work_;
  FilteredLabelling patches_;
  std::vector<std::int64_t> values_;  // The new one for each label.
  SieveResult counts_;
};

}  // namespace bitgrid
