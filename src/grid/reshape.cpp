#include "grid/reshape.hpp"

#include <array>

#include "grid/bits.hpp"

namespace bitgrid {
namespace {

// Swaps the north-east and south-west quarters of every block of side 2 × Half.
template <int Half>
void swap_quarters(Word* tile, Word west) {
  for (int block = 0; block < 64; block += 2 * Half) {
    for (int r = block; r < block + Half; ++r) {
      const Word difference = (tile[r] >> Half ^ tile[r + Half]) & west;
      tile[r] ^= difference << Half;
      tile[r + Half] ^= difference;
    }
  }
}

}  // namespace

void transpose_tile(Word* tile) {
  swap_quarters<32>(tile, 0x00000000FFFFFFFF);
  swap_quarters<16>(tile, 0x0000FFFF0000FFFF);
  swap_quarters<8>(tile, 0x00FF00FF00FF00FF);
  swap_quarters<4>(tile, 0x0F0F0F0F0F0F0F0F);
  swap_quarters<2>(tile, 0x3333333333333333);
  swap_quarters<1>(tile, 0x5555555555555555);
}

Grid cropped(const Grid& grid, const Box& box, const Work& work) {
  Grid result(box.rows(), box.cols());
  Pulse pulse(work, static_cast<double>(result.rows() * result.words_per_row()));
  const std::int64_t bottom = std::min(box.bottom, grid.rows());
  for (std::int64_t r = std::max<std::int64_t>(box.top, 0); r < bottom; ++r) {
    const std::span<const Word> in = grid.row(r);
    const std::span<Word> out = result.row(r - box.top);
    for (std::int64_t w = 0; w < std::ssize(out); ++w) out[w] = word_at(in, box.left + w * 64);
    trim_row(out.data(), box.cols());
    pulse.step(std::ssize(out));
  }
  return result;
}

void keep_common(Grid& grid, const Grid& other, const Work& work) {
  Pulse pulse(work, static_cast<double>(grid.rows() * grid.words_per_row()));
  for (std::int64_t r = 0; r < grid.rows(); ++r, pulse.step(grid.words_per_row()))
    std::ranges::transform(grid.row(r), other.row(r), grid.row(r).begin(), std::bit_and());
}

Grid transposed(const Grid& grid) {
  Grid result(grid.cols(), grid.rows());
  for (std::int64_t top = 0; top < grid.rows(); top += 64) {
    const std::int64_t height = std::min<std::int64_t>(64, grid.rows() - top);
    for (std::int64_t w = 0; w < grid.words_per_row(); ++w) {
      std::array<Word, 64> tile{};
      for (std::int64_t r = 0; r < height; ++r) tile[r] = grid.row(top + r)[w];
      transpose_tile(tile.data());
      const std::int64_t width = std::min<std::int64_t>(64, grid.cols() - w * 64);
      for (std::int64_t c = 0; c < width; ++c) result.row(w * 64 + c)[top / 64] = tile[c];
    }
  }
  return result;
}

Grid mirrored(const Grid& grid) {
  Grid result(grid.rows(), grid.cols());
  for (std::int64_t r = 0; r < grid.rows(); ++r) {
    for (std::int64_t w = 0; w < grid.words_per_row(); ++w) {
      result.row(r)[w] = reverse_bits(word_at(grid.row(r), grid.cols() - 64 * (w + 1)));
    }
  }
  return result;
}

}  // namespace bitgrid
