// The sums that a blob's features are made from, and the formulas.
#pragma once

#include <cmath>
#include <limits>
#include <span>

#include "bitgrid/blobs.hpp"
#include "blobs/totals.hpp"

namespace bitgrid {

struct Outline {
  std::int64_t runs = 0;
  std::int64_t contacts = 0;  ///< Pairs of runs that touch.
  std::int64_t vertical = 0;  ///< Pairs of cells, one over the other.
  std::int64_t diagonal = 0;  ///< Pairs of cells that share only a corner.

  void add(const Outline& other) {
    runs += other.runs;
    contacts += other.contacts;
    vertical += other.vertical;
    diagonal += other.diagonal;
  }
};

/// Sums over cells of r, c, r², rc and c², from the corner of the blob's box.
template <class Number>
struct Moments {
  Number r = 0, c = 0, rr = 0, rc = 0, cc = 0;

  void add_run(std::int64_t row, std::int64_t start, std::int64_t length) {
    const Number n = length;
    const Number before = n * (n - 1) / 2;  // 0 + 1 + ... + (n - 1)
    const Number cols = n * start + before;
    r += n * row;
    c += cols;
    rr += n * row * row;
    rc += cols * row;
    cc += (cols + before) * start + before * (2 * n - 1) / 3;
  }

  template <class Other>
  void add(const Moments<Other>& other) {
    r += other.r;
    c += other.c;
    rr += other.rr;
    rc += other.rc;
    cc += other.cc;
  }
};

struct Brightness {
  double sum = 0;
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  bool has_nan = false;

  void add(const Brightness& other) {
    sum += other.sum;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    has_nan = has_nan || other.has_nan;
  }
};

// Each of these fills in those of its columns that the table has, for the blob at `index`.
void set_outline(BlobTable& table, std::size_t index, const Outline& outline);
void set_axes(BlobTable& table, std::size_t index, const Moments<Wide>& moments);
void set_hull(BlobTable& table, std::size_t index, std::span<const Cell> hull);
void set_brightness(BlobTable& table, std::size_t index, const Brightness& brightness);

}  // namespace bitgrid
