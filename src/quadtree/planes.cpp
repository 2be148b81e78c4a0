#include "quadtree/planes.hpp"

#include <array>
#include <vector>

#include "grid/bits.hpp"
#include "simd/pack.hpp"

namespace bitgrid {
namespace {

constexpr Word even_bits = 0x5555555555555555;

Word either_of_pair(Word word) { return (word | word >> 1) & even_bits; }

// Closes the gaps between the even bits.
//   a . b . c . d .   becomes   a b c d . . . .
Word squeeze(Word word) {
  word = (word | word >> 1) & 0x3333333333333333;
  word = (word | word >> 2) & 0x0F0F0F0F0F0F0F0F;
  word = (word | word >> 4) & 0x00FF00FF00FF00FF;
  word = (word | word >> 8) & 0x0000FFFF0000FFFF;
  return (word | word >> 16) & 0xFFFFFFFF;
}

// The other row of the same blocks in the level above, or the row itself at the grid's edge.
std::int64_t partner_of(std::int64_t row, const Grid& grid) {
  return std::min(row ^ 1, grid.rows() - 1);
}

// The blocks that have a cell of this value.
Grid any_of_four(const Grid& grid, bool value, const Work& work) {
  Grid half(divide_up(grid.rows(), 2), divide_up(grid.cols(), 2));
  const Word flip = value ? 0 : all_ones;
  const std::int64_t words = grid.words_per_row();
  const Word last = low_bits((grid.cols() - 1) % 64 + 1);
  Pulse pulse(work, static_cast<double>(half.rows() * words));
  for (std::int64_t r = 0; r < grid.rows(); r += 2, pulse.step(words)) {
    const Word* upper = grid.row(r).data();
    const Word* lower = grid.row(partner_of(r, grid)).data();
    for (std::int64_t w = 0; w < words; ++w) {
      const Word found =
          ((upper[w] ^ flip) | (lower[w] ^ flip)) & (w + 1 == words ? last : all_ones);
      half.row(r / 2)[w / 2] |= squeeze(either_of_pair(found)) << (w % 2 * 32);
    }
  }
  return half;
}

}  // namespace

Planes Planes::of_cells(const Grid& cells) {
  Planes planes{cells, cells};
  planes.has_unselected.invert();
  return planes;
}

Planes Planes::halved(const Work& work) const {
  return {any_of_four(has_selected, true, work), any_of_four(has_unselected, true, work)};
}

Planes Planes::above(const Grid& cells, const Work& work) {
  return {any_of_four(cells, true, work), any_of_four(cells, false, work)};
}

void Planes::add(const Planes& other) {
  for (const auto grid : {&Planes::has_selected, &Planes::has_unselected}) {
    Word* own = (this->*grid).row(0).data();
    const Word* its = (other.*grid).row(0).data();
    for (std::int64_t w = 0; w < has_selected.rows() * has_selected.words_per_row(); ++w)
      own[w] |= its[w];
  }
}

void Tally::add(const Planes& planes, const Planes& other) {
  const Grid& ones = planes.has_selected;
  const Grid& zeros = planes.has_unselected;
  Planes leaves{ones, zeros};
  for (std::int64_t r = 0; r < ones.rows(); ++r) {
    const std::int64_t partner = partner_of(r, ones);
    for (std::int64_t w = 0; w < ones.words_per_row(); ++w) {
      const auto in_parent = [&](const Grid& own, const Grid& behind) {
        return either_of_pair(own.row(r)[w] | own.row(partner)[w] | behind.row(r)[w] |
                              behind.row(partner)[w]);
      };
      // Times 3 copies the bit of each pair to both of its cells.
      const Word under_mixed =
          3 * (in_parent(ones, other.has_selected) & in_parent(zeros, other.has_unselected));
      leaves.has_selected.row(r)[w] &= under_mixed & ~zeros.row(r)[w];
      leaves.has_unselected.row(r)[w] &= under_mixed & ~ones.row(r)[w];
    }
  }
  const std::int64_t blocks = ones.rows() * ones.cols();
  const std::int64_t with_ones = ones.count();
  const std::int64_t with_zeros = zeros.count();
  selected += blocks - with_zeros;
  unselected += blocks - with_ones;
  mixed += with_ones + with_zeros - blocks;
  selected_leaves += leaves.has_selected.count();
  unselected_leaves += leaves.has_unselected.count();
}

}  // namespace bitgrid
