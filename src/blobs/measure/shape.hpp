// The sums that a blob's features are made from. The formulas are in features/.
#pragma once

#include <cmath>
#include <span>

#include "bitgrid/blobs.hpp"
#include "blobs/label/totals.hpp"
#include "blobs/measure/brightness.hpp"

namespace bitgrid {

struct Outline {
  std::int64_t runs = 0;
  std::int64_t contacts = 0;  ///< Pairs of runs that touch.
  std::int64_t vertical = 0;  ///< Pairs of cells, one over the other.
  /// Pairs of cells that share only a corner, with the lower on the right, or on the left.
  std::int64_t falling = 0, rising = 0;

  void add(const Outline& other) {
    runs += other.runs;
    contacts += other.contacts;
    vertical += other.vertical;
    falling += other.falling;
    rising += other.rising;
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

/// n² times the covariance of x and y.
double scaled_covariance(Wide n, Wide sum_x, Wide sum_y, Wide sum_xy);

/// The spread of a blob's cells, all times the square of its area.
struct Axes {
  double rows = 0, cols = 0, both = 0;  ///< The covariance matrix.
  double major = 0, minor = 0;          ///< Its eigenvalues.
  double spread = 0;                    ///< Half their difference.

  static Axes of(std::int64_t area, const Moments<Wide>& moments);
  static Axes of(double rows, double cols, double both);

  [[nodiscard]] Axes in_world(const Transform& transform) const;
};

/// What a formula needs to have been summed.
enum class Needs { outline, axes, hull, brightness, faces, ellipsoid };

/// A whole blob, as a formula sees it. Only what some wanted feature needs is filled in.
struct Shape {
  std::int64_t cells = 0;
  Outline outline{};
  Axes axes{};
  std::span<const Cell> hull{};
  const Brightness* brightness = nullptr;
  const Transform* world = nullptr;  ///< If the size of a cell is a length.

  [[nodiscard]] double area() const { return static_cast<double>(cells); }
};

}  // namespace bitgrid
