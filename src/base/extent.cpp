#include "bitgrid/detail/extent.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>

#include "bitgrid/error.hpp"

namespace bitgrid::detail {

Extent Extent::of_volume(std::int64_t planes, std::int64_t rows, std::int64_t cols) {
  constexpr std::int64_t most_cells = std::int64_t{1} << 56;
  const Extent extent{planes, rows, cols, true};
  const auto refuse = [&](const std::string& cause) {
    throw InvalidArgument(fmt::format("a volume cannot have {}; {}", extent.in_words(), cause));
  };
  if (std::min({planes, rows, cols}) < 0 || std::max({planes, rows, cols}) > Grid::max_side)
    refuse(fmt::format("each side is from 0 to {}", Grid::max_side));
  if (rows > most_in_a_plane / std::max<std::int64_t>((cols + 63) / 64 * 64, 1))
    refuse("a plane has at most 2^31 cells, with each row counted up to a multiple of 64");
  if (planes * rows > Grid::max_side || (cols > 0 && planes * rows > most_cells / cols))
    refuse(fmt::format("all planes have at most {} rows, and 2^56 cells", Grid::max_side));
  return extent;
}

std::string Extent::in_words() const {
  return fmt::format("{}{} rows and {} columns",
                     is_volume ? fmt::format("{} planes, ", planes) : "", rows, cols);
}

std::string Extent::text_of(Cell stacked) const {
  const auto [plane, row, col] = voxel(stacked);
  return is_volume ? fmt::format("{},{},{}", plane, row, col) : fmt::format("{},{}", row, col);
}

Cell Extent::cell_of(std::span<const std::int64_t> numbers, std::string_view what) const {
  if (numbers.size() != (is_volume ? 3 : 2)) {
    throw InvalidArgument(fmt::format(
        "{} {} has {} numbers, but a cell of {}", what, fmt::join(numbers, ","), numbers.size(),
        is_volume ? "a volume is PLANE,ROW,COL" : "a 2D grid is ROW,COL"));
  }
  return is_volume ? stacked({numbers[0], numbers[1], numbers[2]}) : Cell{numbers[0], numbers[1]};
}

Cell Extent::cell_inside(std::span<const std::int64_t> numbers, std::string_view what) const {
  const Cell found = cell_of(numbers, what);
  const std::array all_sides{planes, rows, cols};
  const auto sides = std::span(all_sides).last(numbers.size());
  const bool is_negative = std::ranges::min(numbers) < 0;
  if (!is_negative && std::ranges::equal(numbers, sides, std::less())) return found;

  const std::vector<std::int64_t> reversed(numbers.rbegin(), numbers.rend());
  std::vector<std::int64_t> last(sides.size());
  std::ranges::transform(sides, last.begin(), [](std::int64_t side) { return side - 1; });
  std::string hint;
  if (is_negative) {
    hint = fmt::format("; cells count from {}top left, never from the far end",
                       is_volume ? "0,0,0 at the front " : "0,0 at the ");
  } else if (std::ranges::equal(reversed, sides, std::less())) {
    hint = fmt::format("; cells are {}ROW,COL: did you mean {}?", is_volume ? "PLANE," : "",
                       fmt::join(reversed, ","));
  } else if (std::ranges::min(last) >= 0) {
    hint = fmt::format("; the last cell is {}", fmt::join(last, ","));
  }
  throw InvalidArgument(fmt::format(
      "{} {} is outside the {}{} rows, {} columns){}", what, fmt::join(numbers, ","),
      is_volume ? fmt::format("volume ({} planes, ", planes) : "grid (", rows, cols, hint));
}

void Extent::expect_flat(const Message& what) const {
  if (!is_volume) return;
  throw InvalidArgument(Message(what) +=
                        fmt::format(" is for 2D grids, but this is a volume of {}", in_words()));
}

void check_same_extent(const Message& what, const Extent& extent, const Extent& of_grid) {
  if (extent == of_grid) return;
  throw InvalidArgument(Message(what) +=
                        fmt::format(" has {}, but the {} has {}", extent.in_words(),
                                    of_grid.is_volume ? "volume" : "grid", of_grid.in_words()));
}

}  // namespace bitgrid::detail
