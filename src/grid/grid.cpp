#include "bitgrid/grid.hpp"

#include <fmt/format.h>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/error.hpp"
#include "grid/band_reader.hpp"
#include "grid/bits.hpp"
#include "simd/pack.hpp"

namespace bitgrid {

Grid::Grid(std::int64_t rows, std::int64_t cols, detail::Touch touch) : rows_(rows), cols_(cols) {
  check_size(rows, cols);
  words_ = Buffer<Word>(rows * words_per_row(), touch);
}

Grid::Grid(std::int64_t rows, std::int64_t cols, bool selected)
    : Grid(rows, cols, detail::Touch::densely) {
  if (selected) invert();
}

Grid::Grid(const ArrayView& array, int threads) : Grid(BandReader(array).copy(Work(threads))) {}

Grid Grid::from_rows(std::initializer_list<std::string_view> rows) {
  Grid grid(std::ssize(rows), rows.size() == 0 ? 0 : std::ssize(*rows.begin()));
  std::int64_t r = 0;
  for (const std::string_view text : rows) {
    if (std::ssize(text) != grid.cols()) {
      throw InvalidArgument(fmt::format("row {} has {} cells, but the rows above have {}", r,
                                        text.size(), grid.cols()));
    }
    for (std::int64_t c = 0; c < grid.cols(); ++c)
      grid.set({r, c}, text[c] == '1' || text[c] == '#');
    ++r;
  }
  return grid;
}

void Grid::set(Cell cell, bool selected) {
  if (!contains(cell)) check_inside(cell, rows_, cols_, "cell");
  (selected ? set_bit : clear_bit)(row(cell.row).data(), cell.col);
}

std::int64_t Grid::count() const { return simd::popcount(words_.data(), words_.size()); }

void Grid::invert() {
  for (std::int64_t r = 0; r < rows_; ++r) invert_row(row(r).data(), cols_);
}

Buffer<bool> Grid::unpack() const {
  Buffer<bool> cells(rows_ * cols_);
  for (std::int64_t r = 0; r < rows_; ++r) {
    simd::unpack(row(r).data(), cols_, reinterpret_cast<std::uint8_t*>(cells.data() + r * cols_));
  }
  return cells;
}

}  // namespace bitgrid
