#pragma once

#include <cstddef>

#include <array>
#include <string_view>

#include "bitgrid/array.hpp"

namespace bitgrid {

/// Calls visit(T{}) with the C++ type T that `type` stands for.
template <class Visit>
decltype(auto) with_type(ValueType type, Visit&& visit) {
  switch (type) {
    case ValueType::uint8:
      return visit(std::uint8_t{});
    case ValueType::uint16:
      return visit(std::uint16_t{});
    case ValueType::uint32:
      return visit(std::uint32_t{});
    case ValueType::uint64:
      return visit(std::uint64_t{});
    case ValueType::int8:
      return visit(std::int8_t{});
    case ValueType::int16:
      return visit(std::int16_t{});
    case ValueType::int32:
      return visit(std::int32_t{});
    case ValueType::int64:
      return visit(std::int64_t{});
    case ValueType::float32:
      return visit(float{});
    case ValueType::float64:
      break;
  }
  return visit(double{});
}

/// By ValueType.
inline constexpr std::array<std::string_view, 10> type_names{
    "uint8", "uint16", "uint32", "uint64", "int8", "int16", "int32", "int64", "float32", "float64"};

inline std::int64_t size_of(ValueType type) {
  return with_type(type, [](auto value) { return static_cast<std::int64_t>(sizeof value); });
}

/// As NumPy names it: 'u', 'i' or 'f'.
inline char kind_of(ValueType type) { return type_names.at(static_cast<std::size_t>(type))[0]; }

/// Throws std::out_of_range if there is none.
inline ValueType type_of(char kind, std::int64_t bytes) {
  for (auto type = ValueType::uint8;; type = static_cast<ValueType>(static_cast<int>(type) + 1)) {
    if (kind_of(type) == kind && size_of(type) == bytes) return type;
  }
}

/// The types that every format of pictures has, and whose numbers are few enough for a table.
inline bool is_uint8_or_uint16(ValueType type) {
  return type == ValueType::uint8 || type == ValueType::uint16;
}

inline bool is_float(ValueType type) {
  return type == ValueType::float32 || type == ValueType::float64;
}

}  // namespace bitgrid
