#include "formats/raster.hpp"
#include "formats/samples.hpp"
#include "grid/arrays.hpp"

namespace bitgrid::io {

RasterPtr oriented(RasterPtr raster) {
  const int orientation = std::exchange(raster->layout.orientation, 1);
  if (orientation < 2 || orientation > 8) return raster;
  const Layout& stored = raster->layout;
  const bool swap = orientation >= 5;
  const bool mirror = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
  const bool flip = orientation == 3 || orientation == 4 || orientation >= 7;
  Layout shown = stored;
  if (swap) std::swap(shown.rows, shown.cols);
  auto result = std::make_unique<StoredRaster>(shown);
  if (raster->mask) {
    raster->mask->layout.orientation = orientation;
    result->mask = oriented(std::move(raster->mask));
  }
  const auto row_at = [&](std::int64_t r) {
    return result->bytes.data() + (flip ? shown.rows - 1 - r : r) * shown.row_bytes();
  };
  if (shown.transform) {
    // The same points of the world, by the new rows and columns.
    std::array<double, 6>& terms = result->layout.transform.emplace(*shown.transform).coefficients;
    for (double* t : {terms.data(), terms.data() + 3}) {
      if (swap) std::swap(t[0], t[1]);
      if (mirror) t[2] -= (t[0] = -t[0]) * static_cast<double>(shown.cols);
      if (flip) t[2] -= (t[1] = -t[1]) * static_cast<double>(shown.rows);
    }
  }
  if (stored.packed) {
    Grid bits(stored.rows, stored.cols);
    for (std::int64_t r = 0; r < stored.rows; ++r)
      bytes_to_words(raster->read_row(r), stored.cols, bits.row(r).data());
    if (swap) bits = transposed(bits);
    if (mirror) bits = mirrored(bits);
    for (std::int64_t r = 0; r < shown.rows; ++r)
      words_to_bytes(bits.row(r).data(), shown.cols, row_at(r));
    return result;
  }
  const std::int64_t size = stored.channels * size_of(stored.type);
  for (std::int64_t r = 0; r < stored.rows; ++r) {
    const std::uint8_t* row = raster->read_row(r);
    for (std::int64_t c = 0; c < stored.cols; ++c) {
      const Cell to = swap ? Cell{c, r} : Cell{r, c};
      std::memcpy(row_at(to.row) + (mirror ? shown.cols - 1 - to.col : to.col) * size,
                  row + c * size, size);
    }
  }
  return result;
}

int exif_orientation(std::string_view exif) {
  constexpr int orientation_tag = 274;
  if (exif.size() < 8) return 1;
  const bool swapped = exif[0] == 'M';
  const auto short_at = [&](std::size_t at) {
    return at + 2 <= exif.size() ? load<std::uint16_t>(&exif[at], swapped) : 0;
  };
  const std::size_t directory = load<std::uint32_t>(&exif[4], swapped);
  for (std::size_t i = 0; std::cmp_less(i, short_at(directory)); ++i) {
    if (short_at(directory + 2 + 12 * i) == orientation_tag)
      return short_at(directory + 10 + 12 * i);
  }
  return 1;
}

}  // namespace bitgrid::io
