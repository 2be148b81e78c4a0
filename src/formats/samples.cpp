#include "formats/samples.hpp"

#include <cmath>

#include "grid/arrays.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {

void swap_each(std::uint8_t* bytes, std::int64_t count, std::int64_t size) {
  if (size == 2) {
    for (std::int64_t i = 0; i < count; ++i) std::swap(bytes[2 * i], bytes[2 * i + 1]);
  } else if (size > 2) {
    for (std::int64_t i = 0; i < count; ++i) std::reverse(bytes + i * size, bytes + (i + 1) * size);
  }
}

void widen_samples(const std::uint8_t* packed, int bits, std::int64_t count, ValueType type,
                   std::uint8_t* out) {
  with_type(type, [&]<class T>(T) {
    for (std::int64_t i = 0, at = 0; i < count; ++i) {
      std::uint64_t value = 0;
      for (int missing = bits; missing > 0;) {
        const int taken = std::min<int>(missing, 8 - static_cast<int>(at & 7));
        value = value << taken | (packed[at >> 3] >> (8 - (at & 7) - taken) & ((1 << taken) - 1));
        missing -= taken;
        at += taken;
      }
      if (std::is_signed_v<T>)
        value = static_cast<std::int64_t>(value << (64 - bits)) >> (64 - bits);
      const auto sample = static_cast<T>(value);
      std::memcpy(out + i * sizeof(T), &sample, sizeof(T));
    }
  });
}

float from_half(std::uint16_t half) {
  const int exponent = half >> 10 & 31;
  const int fraction = half & 1023;
  float size = fraction == 0 ? INFINITY : NAN;
  if (exponent < 31) {
    size = std::ldexp(static_cast<float>(exponent == 0 ? 2 * fraction : 1024 + fraction),
                      exponent - 25);
  }
  return half >> 15 == 0 ? size : -size;
}

void bytes_to_words(const std::uint8_t* bytes, std::int64_t cols, Word* words) {
  if (cols == 0) return;
  std::memcpy(words, bytes, divide_up(cols, 8));
  for (std::int64_t w = 0; w < words_for(cols); ++w) words[w] = reverse_in_bytes(words[w]);
  trim_row(words, cols);
}

void words_to_bytes(const Word* words, std::int64_t cols, std::uint8_t* bytes) {
  const std::int64_t size = divide_up(cols, 8);
  for (std::int64_t w = 0; w < words_for(cols); ++w) {
    const Word word = reverse_in_bytes(words[w]);
    std::memcpy(bytes + 8 * w, &word, std::min<std::int64_t>(8, size - 8 * w));
  }
}

}  // namespace bitgrid::io
