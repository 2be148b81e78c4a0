// A raster's cells as floats that filters may change, and then as a raster again.
#pragma once

#include "morphology/grey_filters.hpp"
#include "select/histogram.hpp"

namespace bitgrid::io {

class GreyCopy {
 public:
  /// Reads all of `values`, which are of Quantity::value or Quantity::shade. Higher greys are
  /// lighter.
  GreyCopy(CellValues& values, CellSides sides, const Work& work);

  [[nodiscard]] Greys& greys() { return *greys_; }

  /// As they were read; counted up to 3.
  [[nodiscard]] std::size_t different_greys() const { return different_greys_; }
  [[nodiscard]] bool looks_like_labels() const { return looks_like_labels_; }
  [[nodiscard]] bool has_nodata() const { return has_nodata_; }
  /// Small whole numbers stay so, which gives exact counts and a threshold in the file's own terms.
  [[nodiscard]] bool will_be_rounded() const { return type_ != ValueType::float32; }

  /// Of a million or so cells, evenly spread.
  [[nodiscard]] Counts sample(const Work& work) const;

  /// A grey picture, which takes the greys over.
  [[nodiscard]] std::shared_ptr<Raster> to_raster() &&;

 private:
  void add_row(std::int64_t r, std::span<const double> row, const Word* valid);

  const Layout& layout_;
  std::shared_ptr<Greys> greys_;
  ValueType type_ = ValueType::float32;
  std::size_t different_greys_ = 0;
  bool looks_like_labels_ = false, has_nodata_ = false, declares_nodata_;
  std::vector<std::pair<float*, float>> extremes_;  // The filters take them for nodata.
};

}  // namespace bitgrid::io
