#include "select/syntax.hpp"

#include <charconv>
#include <cmath>

#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/text.hpp"

namespace bitgrid::io {
namespace {

[[noreturn]] void refuse(std::string_view spec) {
  throw InvalidArgument(fmt::format(
      "cannot select {}; give light, dark, light:128, open, filled, nonzero, all, "
      "values (41,42), a range (10..20), a comparison (>128), a colour (#ff0000) or chars:...",
      in_quotes(spec)));
}

Number bound_in(std::string_view text, std::string_view spec) {
  const std::optional<Number> number = exact_number_in(trimmed(text));
  if (!number || std::isnan(*number)) refuse(spec);
  return *number;
}

Interval interval_in(std::string_view text, std::string_view spec) {
  if (text.starts_with('>') || text.starts_with('<')) {
    const bool strict = text.size() < 2 || text[1] != '=';
    const Number bound = bound_in(text.substr(strict ? 1 : 2), spec);
    return text[0] == '>' ? Interval{.low = bound, .above_low = strict}
                          : Interval{.high = bound, .below_high = strict};
  }
  const std::size_t dots = text.find("..");
  const Number low = bound_in(text.substr(0, dots), spec);
  const Number high = dots == std::string_view::npos ? low : bound_in(text.substr(dots + 2), spec);
  if (low > high) {
    throw InvalidArgument(
        fmt::format("cannot select {}: the lower end comes first", in_quotes(text)));
  }
  return {low, high};
}

}  // namespace

Selection Selection::parse(std::string_view spec) {
  constexpr std::array<std::string_view, 7> names{"",       "light",   "dark", "open",
                                                  "filled", "nonzero", "all"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (spec == names[i]) return {.kind = static_cast<Kind>(i), .words = std::string(spec)};
  }
  if (spec.starts_with("light:") || spec.starts_with("dark:")) {
    Selection selection = parse(spec.substr(0, spec.find(':')));
    selection.threshold = bound_in(spec.substr(spec.find(':') + 1), spec);
    return selection;
  }
  if (spec.starts_with("chars:") && spec.size() > 6) {
    return {.kind = Kind::characters,
            .characters = std::string(spec.substr(6)),
            .words = "characters " + in_quotes(spec.substr(6))};
  }
  if (spec.starts_with('#')) {
    if (spec.size() != 7 ||
        spec.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos)
      refuse(spec);
    Selection selection{.kind = Kind::colour, .words = fmt::format("colour {}", spec)};
    for (std::size_t i = 0; i < 3; ++i) {
      std::from_chars(spec.data() + 1 + 2 * i, spec.data() + 3 + 2 * i, selection.colour[i], 16);
    }
    return selection;
  }
  Selection selection{.kind = Kind::values};
  for (std::string_view rest = spec;;) {
    const std::size_t comma = rest.find(',');
    selection.intervals.push_back(interval_in(trimmed(rest.substr(0, comma)), spec));
    if (comma == std::string_view::npos) break;
    rest.remove_prefix(comma + 1);
  }
  const bool one =
      selection.intervals.size() == 1 && selection.intervals[0].low == selection.intervals[0].high;
  selection.words = fmt::format("{} {}", one ? "value" : "values", spec);
  return selection;
}

void check_selection(std::string_view spec) { Selection::parse(spec); }

}  // namespace bitgrid::io
