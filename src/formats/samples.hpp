// Turns samples as files store them into the machine's numbers.
#pragma once

#include <cstdint>

#include "bitgrid/grid.hpp"

namespace bitgrid::io {

/// Reverses each of `count` items of `size` bytes.
void swap_each(std::uint8_t* bytes, std::int64_t count, std::int64_t size);

/// Samples of any number of bits, packed from the highest bit down, as whole numbers of `type`.
void widen_samples(const std::uint8_t* packed, int bits, std::int64_t count, ValueType type,
                   std::uint8_t* out);

float from_half(std::uint16_t half);

/// Between a file's bits, which start at a byte's highest, and a Grid's.
void bytes_to_words(const std::uint8_t* bytes, std::int64_t cols, Word* words);
void words_to_bytes(const Word* words, std::int64_t cols, std::uint8_t* bytes);

}  // namespace bitgrid::io
