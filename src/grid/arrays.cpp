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

// One column of every plane of a volume, with the planes for its columns.
ArrayView column_of(const ArrayView& volume, std::int64_t col) {
  const auto [plane_rows, plane_stride] = volume.internal;
  return {address_of(volume, 0, col), volume.type,  plane_rows,    volume.rows / plane_rows,
          volume.row_stride,          plane_stride, volume.swapped};
}

// For a volume in Fortran order: packs 64 columns along the planes, and transposes the bits.
template <class T>
void pack_by_planes(const ArrayView& array, Packing packing, Word* out) {
  const std::int64_t words = words_for(array.cols);
  const std::int64_t rows = array.internal.rows;
  const std::int64_t planes = array.rows / rows;
  const std::int64_t deep = words_for(planes);
  // Then a whole column is packed as one long row.
  const bool is_dense = array.row_stride == planes * array.internal.stride;
  const std::int64_t row_bits = is_dense ? planes : 64 * deep;
  std::vector<Word> columns(std::min<std::int64_t>(64, array.cols) * rows * deep);
  for (std::int64_t w = 0; w < words; ++w) {
    const std::int64_t width = std::min<std::int64_t>(64, array.cols - w * 64);
    for (std::int64_t c = 0; c < width; ++c) {
      ArrayView column = column_of(array, w * 64 + c);
      if (is_dense)
        column = {column.data, column.type, 1, rows * planes, 0, column.col_stride, column.swapped};
      pack_by_rows<T>(column, packing, &columns[c * rows * deep]);
    }
    for (std::int64_t first = 0; first < planes; first += 64) {
      for (std::int64_t r = 0; r < rows; ++r) {
        std::array<Word, 64> tile{};
        for (std::int64_t c = 0; c < width; ++c)
          tile[c] = word_at(columns, 64 * c * rows * deep + r * row_bits + first);
        transpose_tile(tile.data());
        for (std::int64_t p = first; p < std::min(first + 64, planes); ++p)
          out[(p * rows + r) * words + w] = tile[p - first];
      }
    }
  }
}

// The same for numbers. A tile is as wide as a line of the cache, so that each line is used once.
template <class T>
void copy_by_planes(const ArrayView& array, T* out) {
  constexpr std::int64_t wide = 64 / sizeof(T);
  constexpr std::int64_t deep = 32;
  constexpr std::int64_t rows_ahead = 4;
  const auto [rows, plane_stride] = array.internal;
  const std::int64_t planes = array.rows / rows;
  std::array<std::array<T, wide>, deep> tile;
  for (std::int64_t first = 0; first < planes; first += deep) {
    const std::int64_t depth = std::min(deep, planes - first);
    for (std::int64_t left = 0; left < array.cols; left += wide) {
      const std::int64_t width = std::min(wide, array.cols - left);
      for (std::int64_t r = 0; r < rows; ++r) {
        for (std::int64_t c = 0; c < width; ++c) {
          const char* from = address_of(array, r, left + c) + first * plane_stride;
          const char* later = from + (r + rows_ahead < rows ? rows_ahead : 0) * array.row_stride;
          for (std::int64_t p = 0; p < depth; p += wide)
            __builtin_prefetch(later + p * plane_stride);
          for (std::int64_t p = 0; p < depth; ++p)
            tile[p][c] = load<T>(from + p * plane_stride, array.swapped);
        }
        for (std::int64_t p = 0; p < depth; ++p) {
          T* to = out + ((first + p) * rows + r) * array.cols + left;
          width == wide ? std::memcpy(to, tile[p].data(), 64)
                        : std::memcpy(to, tile[p].data(), width * sizeof(T));
        }
      }
    }
  }
}

// Calls visit(part, its first row) for parts of the array whose rows are evenly spaced.
template <class Visit>
void for_each_even_part(const ArrayView& array, Visit&& visit) {
  const std::int64_t rows = array.internal.rows == 0 ? array.rows : array.internal.rows;
  for (std::int64_t top = 0; top < array.rows; top += rows)
    visit(part_of(array, {top, 0, top + rows, array.cols}), top);
}

bool is_by_columns(const ArrayView& array) {
  return std::abs(array.row_stride) < std::abs(array.col_stride);
}

}  // namespace

bool is_by_planes(const ArrayView& array) {
  const auto [plane_rows, plane_stride] = array.internal;
  return plane_rows != 0 && array.rows >= 4 * plane_rows &&
         std::abs(plane_stride) < std::min(std::abs(array.row_stride), std::abs(array.col_stride));
}

void pack_array(const ArrayView& array, Packing packing, Word* out) {
  if (array.rows == 0 || array.cols == 0) return;
  with_type(array.type, [&]<class T>(T) {
    if (is_by_planes(array)) return pack_by_planes<T>(array, packing, out);
    for_each_even_part(array, [&](const ArrayView& part, std::int64_t top) {
      const bool by_columns = is_by_columns(part) && part.rows >= 8 && part.cols >= 8;
      (by_columns ? pack_by_columns<T> : pack_by_rows<T>)(part, packing,
                                                          out + top * words_for(part.cols));
    });
  });
}

void copy_array(const ArrayView& array, void* out) {
  with_type(array.type, [&]<class T>(T) {
    if (is_by_planes(array)) return copy_by_planes(array, static_cast<T*>(out));
    for_each_even_part(array, [&](const ArrayView& part, std::int64_t top) {
      // In Fortran order, narrow strips let each line of the cache serve several rows.
      const std::int64_t strip = part.rows > 1 && is_by_columns(part) ? 8 : part.cols;
      for (std::int64_t c = 0; c < part.cols; c += strip) {
        for (std::int64_t r = 0; r < part.rows; ++r) {
          gather(address_of(part, r, c), part.col_stride, std::min(strip, part.cols - c),
                 part.swapped, static_cast<T*>(out) + (top + r) * part.cols + c);
        }
      }
    });
  });
}

ArrayView part_of(const ArrayView& array, const Box& box) {
  const auto [plane_rows, plane_stride] = array.internal;
  ArrayView part = array;
  part.data = plane_rows == 0 ? address_of(array, box.top, box.left)
                              : address_of(array, box.top % plane_rows, box.left) +
                                    box.top / plane_rows * plane_stride;
  part.rows = box.rows();
  part.cols = box.cols();
  if (part.rows <= plane_rows) part.internal = {};
  return part;
}

}  // namespace bitgrid
