#include "grid/arrays.hpp"

#include <cstdlib>
#include <limits>

#include "grid/bits.hpp"
#include "simd/pack.hpp"

namespace bitgrid {
namespace {

constexpr std::int64_t tile_cells = std::int64_t{64} * 64;

template <class T>
void pack_values(const void* values, std::int64_t count, Packing packing, Word* out) {
  if (packing == Packing::nonzero)
    return simd::pack_nonzero(value_type_of<T>(), values, count, out);
  using Limits = std::numeric_limits<T>;
  const T low = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
  const T high = Limits::has_infinity ? Limits::infinity() : Limits::max();
  simd::pack_range(value_type_of<T>(), values, count, &low, &high, out);
}

template <class T>
void gather(const char* from, std::int64_t stride, std::int64_t count, bool swapped, T* to) {
  if (stride == sizeof(T) && !swapped) {
    std::memcpy(to, from, count * sizeof(T));
  } else {
    for (std::int64_t i = 0; i < count; ++i) to[i] = load<T>(from + i * stride, swapped);
  }
}

template <class T>
void pack_by_rows(const ArrayView& array, Packing packing, Word* out) {
  const std::int64_t words = words_for(array.cols);
  const bool direct = array.col_stride == sizeof(T) && !array.swapped;
  if (direct && array.cols % 64 == 0 && array.row_stride == array.cols * array.col_stride) {
    return pack_values<T>(array.data, array.rows * array.cols, packing, out);
  }
  std::array<T, tile_cells> values;
  for (std::int64_t r = 0; r < array.rows; ++r, out += words) {
    if (direct) {
      pack_values<T>(address_of(array, r, 0), array.cols, packing, out);
      continue;
    }
    for (std::int64_t c = 0; c < array.cols; c += tile_cells) {
      const std::int64_t count = std::min(tile_cells, array.cols - c);
      gather(address_of(array, r, c), array.col_stride, count, array.swapped, values.data());
      pack_values<T>(values.data(), count, packing, out + c / 64);
    }
  }
}

// For Fortran order: packs 64 columns of a tile as if they were rows, and transposes the bits.
template <class T>
void pack_by_columns(const ArrayView& array, Packing packing, Word* out) {
  const std::int64_t words = words_for(array.cols);
  std::array<T, tile_cells> values{};
  for (std::int64_t w = 0; w < words; ++w) {
    const std::int64_t width = std::min<std::int64_t>(64, array.cols - w * 64);
    for (std::int64_t top = 0; top < array.rows; top += 64) {
      const std::int64_t height = std::min<std::int64_t>(64, array.rows - top);
      for (std::int64_t c = 0; c < width; ++c) {
        gather(address_of(array, top, w * 64 + c), array.row_stride, height, array.swapped,
               &values[c * 64]);
      }
      std::array<Word, 64> tile{};
      pack_values<T>(values.data(), width * 64, packing, tile.data());
      transpose_tile(tile.data());
      for (std::int64_t r = 0; r < height; ++r) out[(top + r) * words + w] = tile[r];
    }
  }
}

}  // namespace

void pack_array(const ArrayView& array, Packing packing, Word* out) {
  if (array.rows == 0 || array.cols == 0) return;
  const bool by_columns =
      std::abs(array.row_stride) < std::abs(array.col_stride) && array.rows >= 8 && array.cols >= 8;
  with_type(array.type, [&]<class T>(T) {
    by_columns ? pack_by_columns<T>(array, packing, out) : pack_by_rows<T>(array, packing, out);
  });
}

void copy_array(const ArrayView& array, void* out) {
  // In Fortran order, narrow strips let each line of the cache serve several rows.
  const bool by_columns = array.rows > 1 && std::abs(array.row_stride) < std::abs(array.col_stride);
  const std::int64_t strip = by_columns ? 8 : array.cols;
  with_type(array.type, [&]<class T>(T) {
    for (std::int64_t c = 0; c < array.cols; c += strip) {
      for (std::int64_t r = 0; r < array.rows; ++r) {
        gather(address_of(array, r, c), array.col_stride, std::min(strip, array.cols - c),
               array.swapped, static_cast<T*>(out) + r * array.cols + c);
      }
    }
  });
}

ArrayView part_of(const ArrayView& array, const Box& box) {
  ArrayView part = array;
  part.data = address_of(array, box.top, box.left);
  part.rows = box.rows();
  part.cols = box.cols();
  return part;
}

}  // namespace bitgrid
