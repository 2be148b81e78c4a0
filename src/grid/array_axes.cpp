#include "bitgrid/detail/array_axes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "bitgrid/error.hpp"

namespace bitgrid::detail {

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
