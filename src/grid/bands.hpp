// How a grid is cut into bands.
#pragma once

#include "bitgrid/detail/work.hpp"
#include "grid/bits.hpp"
#include "grid/names.hpp"

namespace bitgrid {

/// Rows in a band. It depends on the width alone, so that sums of floats come out the same with
/// any number of threads; and it keeps rows × cells within 32 bits.
std::int64_t usual_band_height(std::int64_t cols);

/// The same for a volume, whose bands are whole planes.
std::int64_t usual_band_planes(const Extent& volume);

inline std::int64_t band_height(const GridView& view) {
  if (view.internal.band_height > 0) return view.internal.band_height;
  const std::optional<Extent>& volume = view.internal.volume;
  return volume ? usual_band_planes(*volume) * volume->layer_rows()
                : usual_band_height(view.cols());
}

inline std::int64_t band_count(const GridView& view) {
  return divide_up(view.rows(), band_height(view));
}

/// Makes a flat grid's bands twice as high, and so its seams fewer, if that leaves each thread
/// enough bands. Any higher, and a piece's sum of rows could pass 32 bits.
void heighten_bands(GridView& view, const Work& work);

}  // namespace bitgrid
