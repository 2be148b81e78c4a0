// Whether the selected cells of a raster differ in their values, judged by some of its rows.
#pragma once

#include "grid/arrays.hpp"
#include "grid/bits.hpp"

namespace bitgrid {

class Variety {
 public:
  /// Every so many rows are enough.
  static std::int64_t spacing_of(std::int64_t rows) { return 1 + 2 * (rows / 64); }

  void see(const ArrayView& row, const Word* selected) {
    with_type(row.type, [&]<class T>(T) {
      for_each_run(selected, row.cols, [&](std::int64_t start, std::int64_t stop) {
        for (std::int64_t c = start; c < stop; ++c)
          vote(static_cast<double>(load<T>(address_of(row, 0, c), row.swapped)));
      });
    });
  }

  [[nodiscard]] bool is_uniform() const { return lead_ == cells_; }
  /// True if one value has three quarters of the cells, and false if none has half.
  [[nodiscard]] bool is_mostly_uniform() const { return 2 * lead_ >= cells_; }

 private:
  // Boyer and Moore's majority vote.
  void vote(double value) {
    if (lead_ == 0) leader_ = value;
    lead_ += value == leader_ ? 1 : -1;
    ++cells_;
  }

  double leader_ = 0;
  std::int64_t lead_ = 0, cells_ = 0;
};

}  // namespace bitgrid
