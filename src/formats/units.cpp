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

}  // namespace

std::string unit_named(std::string_view name) {
  const Unit* unit = find_unit(name);
  const bool many_spellings = unit != nullptr && (unit->name == "µm" || unit->name == "Å");
  return many_spellings ? std::string(unit->name) : valid_utf8(name);
}

std::optional<std::string> short_name_of_unit(std::string_view name) {
  const Unit* unit = find_unit(name);
  return unit == nullptr ? std::nullopt : std::optional<std::string>(unit->name);
}

std::vector<std::string> unit_names() {
  std::vector<std::string> names;
  names.reserve(units.size());
  for (const Unit& unit : units) names.emplace_back(unit.name);
  return names;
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

}  // namespace bitgrid::io
