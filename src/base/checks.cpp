#include "bitgrid/detail/checks.hpp"

#include <fmt/format.h>

#include <array>
#include <tuple>

#include "bitgrid/detail/extent.hpp"
#include "bitgrid/error.hpp"

namespace bitgrid {

void check_size(std::int64_t rows, std::int64_t cols) {
  const auto refuse = [&](const std::string& cause) {
    throw InvalidArgument(
        fmt::format("a grid cannot have {} rows and {} columns; {}", rows, cols, cause));
  };
  if (rows < 0 || cols < 0 || rows > Grid::max_side || cols > Grid::max_side)
    refuse(fmt::format("each side is from 0 to {}", Grid::max_side));
  if (cols != 0 && rows > (std::int64_t{1} << 56) / cols) refuse("it has at most 2^56 cells");
}

void check_inside(Cell cell, std::int64_t rows, std::int64_t cols, std::string_view what) {
  std::ignore = detail::Extent{1, rows, cols}.cell_inside(std::array{cell.row, cell.col}, what);
}

void check_same_length(std::string_view these, std::size_t length, std::string_view those,
                       std::size_t other_length) {
  if (length == other_length) return;
  throw InvalidArgument(
      fmt::format("there are {} {}, but {} {}", length, these, other_length, those));
}

}  // namespace bitgrid
