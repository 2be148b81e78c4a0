// The syntax of a table of costs.
#include <cmath>

#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/stored_values.hpp"
#include "select/syntax.hpp"
#include "select/text_values.hpp"

namespace bitgrid::io {
namespace {

[[noreturn]] void refuse_entry(std::string_view entry, std::string_view cause) {
  throw InvalidArgument({Option{"cost"}, fmt::format(": {} {}", in_quotes(entry), cause)});
}

// A palette may hold a colour several times, or not at all.
std::vector<double> values_of_colour(std::string_view key, const GridView& grid) {
  const std::array<std::uint8_t, 3> colour = Selection::parse(key).colour;
  const detail::Storage storage =
      grid.internal.values ? grid.internal.values->storage() : detail::Storage();
  std::vector<double> values;
  for (std::size_t i = 0; i < storage.palette.size(); ++i) {
    if (std::equal(colour.begin(), colour.end(), storage.palette[i].begin()))
      values.push_back(static_cast<double>(i));
  }
  if (!storage.palette.empty()) return values;
  if (storage.colour_bits == 0) refuse_entry(key, "is a colour, but the grid holds numbers");
  const std::int64_t levels = std::int64_t{1} << storage.colour_bits;
  std::int64_t code = 0;
  for (const std::uint8_t sample : colour) code = code * levels + sample * (levels - 1) / 255;
  return {static_cast<double>(code)};
}

std::vector<double> values_of_key(std::string_view key, const GridView& grid) {
  if (!trimmed(key).empty()) key = trimmed(key);
  if (key.size() == 7 && key.starts_with('#')) return values_of_colour(key, grid);
  const std::optional<Number> value = value_in(key, Letters::as_codes);
  if (!value || !std::isfinite(*value))
    refuse_entry(key, "is not a number, one character or a colour such as #00ff00");
  return {static_cast<double>(*value)};
}

}  // namespace

std::map<double, double> cost_table(std::string_view spec, const GridView& grid) {
  std::map<double, double> table;
  for (std::string_view rest = spec; !rest.empty();) {
    const std::size_t sign = rest.find('=', 1);  // The key itself may be '=' or ','.
    const std::string_view entry = rest.substr(0, rest.find(',', sign));
    rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
    const std::optional<double> cost =
        sign == std::string_view::npos ? std::nullopt : number_in(trimmed(entry.substr(sign + 1)));
    if (!cost || std::isnan(*cost))
      refuse_entry(entry, "is not a symbol or a value with its cost, as in .=1,S=3 or 41=2.5");
    if (*cost < 0) refuse_entry(entry, "gives a cost below 0");
    for (const double value : values_of_key(entry.substr(0, sign), grid)) {
      if (table.emplace(value, *cost).first->second != *cost)
        refuse_entry(entry, "gives a second cost to one value; '.', a blank and 0 are the same");
    }
  }
  if (table.empty()) refuse_entry(spec, "lists none of the grid's values");
  return table;
}

}  // namespace bitgrid::io
