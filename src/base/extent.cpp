#include "bitgrid/detail/extent.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "bitgrid/detail/checks.hpp"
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
  if (!is_volume) check_inside(found, rows, cols, what);
  if (found.row >= 0) return found;
  const Voxel cell{numbers[0], numbers[1], numbers[2]};
  std::string hint;
  if (std::ranges::min(numbers) < 0) {
    hint = "; cells count from 0,0,0 at the front top left, never from the far end";
  } else if (contains({cell.col, cell.row, cell.plane})) {
    hint = fmt::format("; cells are PLANE,ROW,COL: did you mean {},{},{}?", cell.col, cell.row,
                       cell.plane);
  } else if (cells() > 0) {
    hint = fmt::format("; the last cell is {},{},{}", planes - 1, rows - 1, cols - 1);
  }
  throw InvalidArgument(
      fmt::format("{} {} is outside the volume ({} planes, {} rows, {} columns){}", what,
                  fmt::join(numbers, ","), planes, rows, cols, hint));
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

std::vector<int> grid_axes(std::span<const std::int64_t> shape, bool of_bytes, bool as_volume,
                           std::string_view what) {
  std::vector<int> axes(shape.size());
  std::iota(axes.begin(), axes.end(), 0);
  const auto is_single = [&](int axis) { return shape[axis] == 1; };
  while (axes.size() > (as_volume ? 3 : 2) && std::ranges::any_of(axes, is_single))
    axes.erase(std::ranges::find_if(axes, is_single));
  const bool is_colour = axes.size() == 3 && of_bytes && !as_volume &&
                         (shape[axes.back()] == 3 || shape[axes.back()] == 4);
  if (!is_colour && (axes.size() == 2 || axes.size() == 3)) return axes;
  const std::string has = fmt::format("{} has the shape ({}{})", what, fmt::join(shape, ", "),
                                      shape.size() == 1 ? "," : "");
  if (is_colour) {
    throw InvalidArgument({has + ", like an RGB picture; take one channel, such as a[..., 0], or "
                                 "ask for a volume with ",
                           Option{"connectivity", 26}, " or ", Option{"moves", 6},
                           ", or by any type but uint8"});
  }
  throw InvalidArgument(has + ", but must be 2D or 3D; " +
                        (axes.size() < 2 ? "give it rows, as a[None] does"
                                         : "take one time or channel, such as a[0]"));
}

std::optional<Message> doubt_on_colours(const Extent& volume) {
  constexpr std::int64_t least_side = 32;
  if ((volume.cols != 3 && volume.cols != 4) || std::min(volume.planes, volume.rows) < least_side)
    return {};
  return fmt::format(
      "the array is taken as a volume of {}; if it is an RGB picture, take one "
      "channel, such as a[..., 0]",
      volume.in_words());
}

}  // namespace bitgrid::detail
