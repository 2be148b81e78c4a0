#pragma once

#include "bitgrid/blobs.hpp"

namespace bitgrid {

/// A patch is small if it is below either limit. At least one must be given.
struct SieveOptions {
  std::optional<std::int64_t> min_area{};
  std::optional<double> world_min_area{};  ///< Needs a grid with a Transform.
  Connectivity connectivity = Connectivity::eight;
  int threads = 0;  ///< 0 means all.
  Progress progress{};
};

struct SieveResult {
  std::int64_t patches = 0;  ///< Before the sieve.
  std::int64_t small = 0;
  std::int64_t changed = 0;   ///< Cells that got another value.
  std::vector<Note> notes{};  ///< Why nothing changed, and what a file could not keep.
};

namespace detail {
SieveResult sieve_into(const GridView& classes, const ArrayView& out, const SieveOptions& options);
}  // namespace detail

/// Writes the stored values into rows × cols numbers of their own type, with each small patch given
/// the value of its largest neighbour, as GDAL's sieve does. If that is small too, it is followed
/// on to one that is not; a patch that leads to none stays. Every value is a class, selected or
/// not, and nodata stays. Reads the grid three times; memory grows with the patches.
template <class T>
SieveResult sieve(const GridView& classes, std::span<T> out, const SieveOptions& options) {
  static_assert(!std::is_const_v<T>);
  const bool fits = out.size() == static_cast<std::uint64_t>(classes.rows()) * classes.cols();
  return detail::sieve_into(
      classes, ArrayView::of(out.data(), fits ? classes.rows() : -1, classes.cols()), options);
}

}  // namespace bitgrid
