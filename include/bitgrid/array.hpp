#pragma once

#include <cstdint>
#include <type_traits>

namespace bitgrid {

enum class ValueType { uint8, uint16, uint32, uint64, int8, int16, int32, int64, float32, float64 };

/// The ValueType of a C++ number. bool counts as uint8.
template <class T>
constexpr ValueType value_type_of() {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8);
  if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? ValueType::float32 : ValueType::float64;
  } else {
    const int width = sizeof(T) == 8 ? 3 : sizeof(T) / 2;
    return static_cast<ValueType>(width + (std::is_signed_v<T> ? 4 : 0));
  }
}

namespace detail {

/// Where the rows of an array are those of several planes, which do not follow each other evenly.
struct PlaneSteps {
  std::int64_t rows = 0;  ///< Of a plane; 0 if all rows are evenly spaced.
  std::int64_t stride = 0;
};

}  // namespace detail

/// A 2D array of numbers that the caller owns. As a grid, its non-zero cells are selected and
/// NaN is nodata.
struct ArrayView {
  const void* data = nullptr;  ///< The cell at (0, 0).
  ValueType type = ValueType::uint8;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::int64_t row_stride = 0;  ///< In bytes; may be negative.
  std::int64_t col_stride = 0;
  bool swapped = false;           ///< The byte order is not the machine's.
  detail::PlaneSteps internal{};  ///< Not promised.

  /// A view of rows × cols numbers stored row after row.
  template <class T>
  static ArrayView of(const T* data, std::int64_t rows, std::int64_t cols) {
    constexpr std::int64_t size = sizeof(T);
    return {data, value_type_of<T>(), rows, cols, cols * size, size};
  }
};

}  // namespace bitgrid
