#include "bitgrid/detail/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "bitgrid/detail/text.hpp"

namespace bitgrid::io {
namespace {

struct Unit {
  std::string_view name;
  double metres;
  std::string_view other_names{};  // In lower case.
};

// The Greek letter mu and the micro sign look alike, as do the letter Å and the ångström sign.
constexpr auto units = std::to_array<Unit>({
    {"fm", 1e-15},
    {"pm", 1e-12, "picometer picometre"},
    {"Å", 1e-10, "\u212B angstrom ångström Ångström"},
    {"nm", 1e-9, "nanometer nanometre"},
    {"µm", 1e-6, "um \u03BCm \xB5m micron micrometer micrometre"},
    {"mm", 1e-3, "millimeter millimetre"},
    {"cm", 1e-2, "centimeter centimetre"},
    {"dm", 1e-1},
    {"m", 1, "meter metre"},
    {"km", 1e3, "kilometer kilometre"},
    {"thou", 0.0000254},
    {"in", 0.0254, "inch inches"},
    {"ft", 0.3048, "foot feet"},
    {"US ft", 1200.0 / 3937},
    {"yd", 0.9144, "yard"},
    {"mi", 1609.344, "mile"},
});

const Unit* find_unit(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const Unit& unit : units) {
    if (name == unit.name) return &unit;
    for (const std::string_view other : words_of(unit.other_names)) {
      if (lower == other || lower == std::string(other) + 's') return &unit;
    }
  }
  return nullptr;
}

[[noreturn]] void refuse_cell_sizes(std::string_view text, std::string_view cause) {
  throw InvalidArgument(fmt::format("{} is not a cell size: {}", in_quotes(text), cause));
}

}  // namespace

std::string unit_named(std::string_view name) {
  const Unit* unit = find_unit(name);
  const bool many_spellings = unit != nullptr && (unit->name == "µm" || unit->name == "Å");
  return many_spellings ? std::string(unit->name) : valid_utf8(name);
}

std::optional<std::string> unit_of_length(double metres) {
  for (const Unit& unit : units) {
    if (std::abs(metres / unit.metres - 1) < 1e-9) return std::string(unit.name);
  }
  return {};
}

std::optional<double> units_in(std::string_view other, std::string_view unit) {
  if (other == unit) return 1;
  const Unit* from = find_unit(other);
  const Unit* to = find_unit(unit);
  if (from == nullptr || to == nullptr) return {};
  // Rounded, so that a millimetre has 1000 micrometres and not a hair more.
  return number_in(fmt::format("{:.15g}", from->metres / to->metres));
}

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
  const Unit* unit = find_unit(name);
  if (unit == nullptr && !name.empty()) {
    std::vector<std::string> names;
    names.reserve(units.size());
    for (const Unit& known : units) names.emplace_back(known.name);
    refuse_cell_sizes(text, "the unit may be " + one_of(names));
  }
  return {.coefficients = {width, 0, 0, 0, height, 0},
          .unit = std::string(unit == nullptr ? "" : unit->name),
          .cell_depth = depth};
}

}  // namespace bitgrid::io
