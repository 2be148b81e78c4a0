// The syntax of ReadOptions::cell_sizes.
#include <algorithm>
#include <cmath>

#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/units.hpp"

namespace bitgrid::io {
namespace {

[[noreturn]] void refuse_cell_sizes(std::string_view text, std::string_view cause) {
  throw InvalidArgument(fmt::format("{} is not a cell size: {}", in_quotes(text), cause));
}

}  // namespace

Transform parse_cell_sizes(std::string_view text, std::optional<int> dimensions) {
  const std::size_t digits = text.find_last_of("0123456789.") + 1;
  const std::string_view name = trimmed(text.substr(digits));
  std::vector<double> sizes;
  for (std::size_t start = 0; start <= digits;) {
    const std::size_t stop = std::min(text.find(',', start), digits);
    sizes.push_back(number_in(trimmed(text.substr(start, stop - start))).value_or(0));
    start = stop + 1;
  }
  const double width = sizes.back();
  const double height = sizes.size() == 1 ? width : sizes[sizes.size() - 2];
  const double depth = dimensions == 3 ? sizes.front() : 0;
  if (sizes.size() > 3 || !(sizes.front() > 0 && height > 0 && width > 0) ||
      !std::isnormal(height * width * (sizes.size() == 3 || depth > 0 ? sizes.front() : 1))) {
    refuse_cell_sizes(
        text,
        "give a number above zero, or the height and the width, and perhaps a unit, "
        "as in 0.5, 0.5um or 2,0.5um; in a volume the depth comes first, as in 2,0.5,0.5um");
  }
  if (dimensions && sizes.size() > 1 && std::ssize(sizes) != dimensions) {
    throw InvalidArgument({fmt::format("{} is not a cell size for a {}; give ", in_quotes(text),
                                       dimensions == 3 ? "volume" : "2D grid"),
                           detail::Option{"cell_size"},
                           dimensions == 3 ? " one size, or the depth, the height and the width"
                                           : " one size, or the height and the width"});
  }
  const std::optional<std::string> unit = short_name_of_unit(name);
  if (!unit && !name.empty()) refuse_cell_sizes(text, "the unit may be " + one_of(unit_names()));
  return {
      .coefficients = {width, 0, 0, 0, height, 0}, .unit = unit.value_or(""), .cell_depth = depth};
}

std::string without_depth(std::string cell_sizes) {
  if (std::ranges::count(cell_sizes, ',') == 2) cell_sizes.erase(0, cell_sizes.find(',') + 1);
  return cell_sizes;
}

}  // namespace bitgrid::io
