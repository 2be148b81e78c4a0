// Between numbers and bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "bitgrid/array.hpp"

namespace bitgrid::simd {

/// Sets bit i where values[i] is neither zero nor NaN. Like pack_range, it reads numbers of any
/// alignment and clears the rest of the last word.
void pack_nonzero(ValueType type, const void* values, std::size_t count, std::uint64_t* bits);

/// Sets bit i where *low <= values[i] <= *high. All three point to numbers of `type`.
void pack_range(ValueType type, const void* values, std::size_t count, const void* low,
                const void* high, std::uint64_t* bits);

/// Writes 0 or 1 for each of `count` bits.
void unpack(const std::uint64_t* bits, std::size_t count, std::uint8_t* bytes);

std::int64_t popcount(const std::uint64_t* words, std::size_t count);

}  // namespace bitgrid::simd
