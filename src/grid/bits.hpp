// Small operations on rows of packed cells.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "bitgrid/grid.hpp"

namespace bitgrid {

inline constexpr Word all_ones = ~Word{0};

constexpr std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }
constexpr std::int64_t words_for(std::int64_t cols) { return (cols + 63) >> 6; }
constexpr Word bit_of(std::int64_t col) { return Word{1} << (col & 63); }

/// The lowest `count` bits; none below 0 and all above 64.
constexpr Word low_bits(std::int64_t count) {
  if (count <= 0) return 0;
  return count >= 64 ? all_ones : (Word{1} << count) - 1;
}

inline bool test_bit(const Word* row, std::int64_t col) {
  return (row[col >> 6] & bit_of(col)) != 0;
}
inline void set_bit(Word* row, std::int64_t col) { row[col >> 6] |= bit_of(col); }
inline void clear_bit(Word* row, std::int64_t col) { row[col >> 6] &= ~bit_of(col); }

/// Clears the bits past the last column.
inline void trim_row(Word* row, std::int64_t cols) {
  if (cols % 64 != 0) row[cols >> 6] &= low_bits(cols % 64);
}

inline void invert_row(Word* row, std::int64_t cols) {
  for (std::int64_t w = 0; w < words_for(cols); ++w) row[w] = ~row[w];
  trim_row(row, cols);
}

/// Calls visit(word index, mask) for the words that columns [start, stop) cover.
template <class Visit>
void for_each_word(std::int64_t start, std::int64_t stop, Visit&& visit) {
  for (std::int64_t w = start >> 6; w * 64 < stop; ++w) {
    visit(w, low_bits(stop - w * 64) & ~low_bits(start - w * 64));
  }
}

inline void set_run(Word* row, std::int64_t start, std::int64_t stop) {
  for_each_word(start, stop, [&](std::int64_t w, Word mask) { row[w] |= mask; });
}

/// The first column in [col, limit) whose bit equals `value`; `limit` if there is none.
inline std::int64_t next_bit(const Word* row, std::int64_t col, std::int64_t limit, bool value) {
  const Word flip = value ? 0 : all_ones;
  while (col < limit) {
    const Word word = (row[col >> 6] ^ flip) >> (col & 63);
    if (word != 0) return std::min(limit, col + std::countr_zero(word));
    col = (col | 63) + 1;
  }
  return limit;
}

/// The last column at or before `col` whose bit equals `value`; -1 if there is none.
inline std::int64_t previous_bit(const Word* row, std::int64_t col, bool value) {
  const Word flip = value ? 0 : all_ones;
  while (col >= 0) {
    const Word word = (row[col >> 6] ^ flip) << (63 - (col & 63));
    if (word != 0) return col - std::countl_zero(word);
    col = (col & ~63) - 1;
  }
  return -1;
}

/// Calls visit(start, stop) for each run of set bits.
template <class Visit>
void for_each_run(const Word* row, std::int64_t cols, Visit&& visit) {
  for (std::int64_t start = next_bit(row, 0, cols, true); start < cols;) {
    const std::int64_t stop = next_bit(row, start, cols, false);
    visit(start, stop);
    start = next_bit(row, stop, cols, true);
  }
}

/// Calls visit(cell) for each selected cell, in reading order.
template <class Visit>
void for_each_cell(const Grid& grid, Visit&& visit) {
  for (std::int64_t r = 0; r < grid.rows(); ++r) {
    for (std::int64_t w = 0; w < grid.words_per_row(); ++w) {
      for (Word word = grid.row(r)[w]; word != 0; word &= word - 1) {
        visit(Cell{r, w * 64 + std::countr_zero(word)});
      }
    }
  }
}

/// The 64 cells from column `col`, which may lie partly or wholly outside the row.
inline Word word_at(std::span<const Word> row, std::int64_t col) {
  const auto word = [&](std::int64_t w) { return w >= 0 && w < std::ssize(row) ? row[w] : 0; };
  const int shift = static_cast<int>(col & 63);
  return word(col >> 6) >> shift | word((col >> 6) + 1) << 1 << (63 - shift);
}

/// Reverses the bits within each byte: files put a byte's first cell in its highest bit.
constexpr Word reverse_in_bytes(Word x) {
  x = (x & 0xF0F0F0F0F0F0F0F0) >> 4 | (x & 0x0F0F0F0F0F0F0F0F) << 4;
  x = (x & 0xCCCCCCCCCCCCCCCC) >> 2 | (x & 0x3333333333333333) << 2;
  return (x & 0xAAAAAAAAAAAAAAAA) >> 1 | (x & 0x5555555555555555) << 1;
}

constexpr Word reverse_bits(Word x) { return reverse_in_bytes(__builtin_bswap64(x)); }

}  // namespace bitgrid
