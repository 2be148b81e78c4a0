// Reads arrays of any type, strides and byte order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "bitgrid/detail/value_types.hpp"
#include "grid/reshape.hpp"

namespace bitgrid {

enum class Packing { nonzero, not_nan };

/// Whether it is a volume whose planes lie closest in memory, as in Fortran order.
bool is_by_planes(const ArrayView& array);

/// Packs the whole array into rows of words_for(array.cols) words.
void pack_array(const ArrayView& array, Packing packing, Word* out);

/// Copies the numbers row after row, in the machine's byte order.
void copy_array(const ArrayView& array, void* out);

/// The part of an array inside `box`, which lies in one plane or is of whole planes.
ArrayView part_of(const ArrayView& array, const Box& box);

template <class T>
T swap_bytes(T value) {
  auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
  std::ranges::reverse(bytes);
  return std::bit_cast<T>(bytes);
}

/// Reads a number of any alignment.
template <class T>
T load(const void* address, bool swapped = false) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return swapped ? swap_bytes(value) : value;
}

/// Not past the first plane of an array whose planes are unevenly spaced.
inline const char* address_of(const ArrayView& array, std::int64_t row, std::int64_t col) {
  return static_cast<const char*>(array.data) + row * array.row_stride + col * array.col_stride;
}

}  // namespace bitgrid
