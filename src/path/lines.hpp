// Reads a framed grid along rows and along columns alike, 56 cells at a time.
#pragma once

#include "grid/arrays.hpp"
#include "grid/bits.hpp"
#include "grid/steps.hpp"

namespace bitgrid {

/// A place in a row of a grid, seen in the direction Sign (1 or -1).
template <int Sign>
struct Line {
  static constexpr int width = 56;

  const char* bytes;
  std::int64_t bit;
  std::int64_t stride;  ///< In bits, to the next row.

  /// The cells from `ahead` steps on, `aside` rows over. The nearest is at the near end of the
  /// word: the low end going up, and the high end going down.
  [[nodiscard]] Word cells(std::int64_t ahead, int aside = 0) const {
    const std::int64_t at = bit + Sign * ahead + aside * stride;
    if constexpr (Sign > 0) return load<Word>(bytes + (at >> 3)) >> (at & 7);
    return load<Word>(bytes + (at >> 3) - 7) << (7 - (at & 7));
  }

  /// Moves every cell one step farther away.
  static Word farther(Word word) { return Sign > 0 ? word << 1 : word >> 1; }

  /// The place of the nearest set bit, and `width` + 1 if there is none that near.
  static int nearest(Word word) {
    if constexpr (Sign > 0) return std::countr_zero(word | Word{1} << (width + 1));
    return std::countl_zero(word | Word{1} << (62 - width));
  }

  static Word without_first(Word word) { return word & ~bit_of(Sign > 0 ? 0 : 63); }
  static bool test(Word word, int place) {
    return (word & bit_of(Sign > 0 ? place : 63 - place)) != 0;
  }
};

class Lines {
 public:
  /// The grid must outlive this object.
  explicit Lines(const Grid& framed) : rows_(framed), columns_(transposed(framed)) {}

  [[nodiscard]] bool at(Cell cell) const { return test_bit(rows_.row(cell.row).data(), cell.col); }

  template <int Direction>
  [[nodiscard]] auto from(Cell cell) const {
    constexpr bool upright = Direction == north || Direction == south;
    const Grid& grid = upright ? columns_ : rows_;
    const std::int64_t stride = grid.words_per_row() * 64;
    return Line<(Direction == east || Direction == south ? 1 : -1)>{
        reinterpret_cast<const char*>(grid.row(0).data()),
        upright ? cell.col * stride + cell.row : cell.row * stride + cell.col, stride};
  }

 private:
  const Grid& rows_;
  Grid columns_;
};

/// Calls visit(std::integral_constant<int, direction>()).
template <class Visit>
void with_direction(int direction, Visit&& visit) {
  [&]<int... D>(std::integer_sequence<int, D...>) {
    static_cast<void>(((direction == D && (visit(std::integral_constant<int, D>()), true)) || ...));
  }
  (std::make_integer_sequence<int, 8>());
}

}  // namespace bitgrid
