#include "select/raster_selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "bitgrid/detail/value_types.hpp"

namespace bitgrid::io {
namespace {

using Kind = Selection::Kind;
constexpr Number infinity = std::numeric_limits<Number>::infinity();

// The whole numbers from 0 to `last` that pass.
template <class Passes>
std::vector<Interval> intervals_where(std::int64_t last, Passes&& passes) {
  std::vector<Interval> intervals;
  for (std::int64_t i = 0; i <= last; ++i) {
    const auto number = static_cast<Number>(i);
    if (!passes(number)) continue;
    if (intervals.empty() || intervals.back().high != number - 1)
      intervals.push_back({number, number});
    intervals.back().high = number;
  }
  return intervals;
}

std::int64_t last_number(const Layout& layout) {
  return layout.type == ValueType::uint8 ? UINT8_MAX : UINT16_MAX;
}

bool palette_differs_only_in_alpha(const Layout& layout, const Counts& used) {
  if (layout.colours != Colours::palette || used.size() < 2) return false;
  const Rgba first = colour_at(layout, used.begin()->first);
  bool varies = false;
  for (const auto& [index, count] : used) {
    const Rgba colour = colour_at(layout, index);
    if (!std::equal(first.begin(), first.begin() + 3, colour.begin())) return false;
    varies = varies || colour[3] != first[3];
  }
  return varies;
}

class Selector {
 public:
  Selector(const InputFile& file, Raster& raster, const ReadOptions& options, bool in_memory,
           const Work& work)
      : file_(file),
        raster_(raster),
        layout_(raster.layout),
        selection_(Selection::parse(options.select)),
        channel_(channel_of(file, layout_, options)),
        in_memory_(in_memory),
        work_(work) {}

  RasterSelection select() {
    const bool picture = layout_.content == Content::picture;
    switch (selection_.kind) {
      case Kind::unsaid:
        if (layout_.content == Content::classes) expect_one_class();
        return picture ? by_shade(true) : by_zero(false);
      case Kind::light:
      case Kind::dark:
        return by_shade(selection_.kind == Kind::light);
      case Kind::open:
      case Kind::filled:
        return picture ? by_shade(selection_.kind == Kind::open)
                       : by_zero(selection_.kind == Kind::open);
      case Kind::nonzero:
        return by_zero(false);
      case Kind::values:
        return {values_of(Quantity::value), selection_.intervals, false, selection_.words};
      case Kind::colour:
        return by_colour();
      case Kind::characters:
        break;
    }
    file_.refuse(fmt::format("chars: selects in text, but this is {}; give values, light or dark",
                             layout_.format));
  }

 private:
  [[nodiscard]] CellValues values_of(Quantity quantity) const {
    return {raster_, quantity, channel_, selection_.colour};
  }

  [[nodiscard]] RasterSelection by_zero(bool zero) const {
    return {values_of(Quantity::any_colour), {{0, 0}}, !zero, zero ? "zero" : "nonzero"};
  }

  void expect_one_class() const {
    if (layout_.packed) return;
    CellValues values = values_of(Quantity::value);
    const Histogram histogram = histogram_of(values, nullptr, work_);
    if (histogram.counts.size() - histogram.counts.count(0) <= 1) return;
    std::vector<std::string> classes;
    for (const auto& [value, count] : histogram.counts)
      classes.push_back(to_text(value, layout_.type));
    const std::string max = to_text(histogram.max, layout_.type);
    const bool few = classes.size() <= 40;
    file_.refuse({few ? fmt::format("it holds the classes {}", fmt::join(classes, ", "))
                      : fmt::format("its values go from {} to {}",
                                    to_text(histogram.min, layout_.type), max),
                  "; choose with ", Option{"select"}, ", such as ",
                  Option{"select", few ? max : '>' + classes[classes.size() / 2]}});
  }

  [[nodiscard]] RasterSelection by_colour() const {
    if (channel_ >= 0 || layout_.content == Content::array) {
      file_.refuse("a colour needs a picture and all its channels; give values");
    }
    RasterSelection selected{values_of(Quantity::match), {{1, 1}}, false, selection_.words};
    if (layout_.channels > 1) return selected;
    const std::array<std::uint8_t, 3> wanted = selection_.colour;
    selected.intervals = intervals_where(last_number(layout_), [&](Number number) {
      Rgba colour = colour_at(layout_, number);
      if (layout_.palette.empty()) {
        const Number grey = std::round(selected.values.shade_of(number) * 255 / layout_.white);
        return grey == wanted[0] && grey == wanted[1] && grey == wanted[2];
      }
      return colour[3] != 0 && std::equal(wanted.begin(), wanted.end(), colour.begin());
    });
    return selected;
  }

  // Of a black and a lighter shade, the second is light whether or not both occur.
  [[nodiscard]] bool is_black_and_white(const CellValues& shades) const {
    return layout_.packed && std::min(shades.shade_of(0), shades.shade_of(1)) == 0 &&
           shades.shade_of(0) != shades.shade_of(1);
  }

  RasterSelection by_shade(bool light) {
    bool by_alpha = channel_ < 0 && only_alpha_varies(raster_);
    RasterSelection selected{values_of(by_alpha ? Quantity::opacity : Quantity::shade),
                             {},
                             !light,
                             light ? "light" : "dark"};
    Histogram histogram{{{0, 1}, {1, 1}}};
    if (!is_black_and_white(selected.values)) {
      if (in_memory_ && !selected.values.has_nodata())
        selected.cells.emplace(layout_.rows, layout_.cols);
      histogram = histogram_of(selected.values, selected.cells ? &*selected.cells : nullptr, work_);
    }
    if (palette_differs_only_in_alpha(layout_, histogram.counts)) {
      by_alpha = true;
      selected.values = values_of(Quantity::opacity);
    }
    if (by_alpha) selected.words = light ? "opaque" : "transparent";
    Counts shades;
    for (const auto& [number, count] : histogram.counts)
      shades[selected.values.shade_of(number)] += count;
    Number threshold = shades.contains(0) ? 0 : -infinity;
    if (shades.size() > 1) threshold = otsu_threshold(shades);
    selected.intervals = lighter_than(threshold, selected.values);
    if (shades.size() > 2) report(threshold, light, shades.size(), histogram.exact, selected);
    finish_cells(histogram, selected);
    return selected;
  }

  [[nodiscard]] std::vector<Interval> lighter_than(Number threshold,
                                                   const CellValues& shades) const {
    if (shades.has_shade_table()) {
      return intervals_where(last_number(layout_),
                             [&](Number number) { return shades.shade_of(number) > threshold; });
    }
    if (shades.shade_of(0) > shades.shade_of(1))
      return {{.high = shades.shade_of(threshold), .below_high = true}};
    return {{.low = threshold, .above_low = true}};
  }

  void report(Number threshold, bool light, std::size_t shades, bool exact,
              RasterSelection& selected) const {
    const std::string number = to_text(threshold, layout_.type);
    selected.words += fmt::format(" ({} {}, Otsu's threshold)", light ? ">" : "<=", number);
    if (selection_.kind != Kind::unsaid) return;
    selected.notes.push_back({fmt::format("it has {} shades, split at the threshold {}; ",
                                          exact ? std::to_string(shades) : "many", number),
                              Option{"select"}, " sets another, and ", Option{"select", "nonzero"},
                              " suits a label image"});
  }

  // Turns the cells of a two-valued raster's first number into the selected ones.
  static void finish_cells(const Histogram& histogram, RasterSelection& selected) {
    if (!histogram.first || !selected.cells) return selected.cells.reset();
    const auto is_selected = [&](Number number) {
      return std::ranges::any_of(selected.intervals, [&](const Interval& in) {
               return in.holds(number);
             }) != selected.outside;
    };
    if (is_selected(histogram.min) == is_selected(histogram.max)) {
      selected.cells =
          Grid(selected.cells->rows(), selected.cells->cols(), is_selected(histogram.min));
    } else if (!is_selected(*histogram.first)) {
      selected.cells->invert();
    }
  }

  const InputFile& file_;
  Raster& raster_;
  const Layout& layout_;
  Selection selection_;
  int channel_;
  bool in_memory_;
  const Work& work_;
};

}  // namespace

int channel_of(const InputFile& file, const Layout& layout, const ReadOptions& options) {
  if (!options.channel && layout.colours != Colours::bands) return -1;
  if (options.channel && *options.channel >= 0 && *options.channel < layout.channels) {
    return layout.channels == 1 ? -1 : static_cast<int>(*options.channel);
  }
  file.refuse({fmt::format("it has {} channel{}; choose one with ", layout.channels,
                           layout.channels == 1 ? "" : "s"),
               Option{"channel"}, fmt::format(", from 0 to {}", layout.channels - 1)});
}

RasterSelection select_in_raster(const InputFile& file, Raster& raster, const ReadOptions& options,
                                 bool in_memory, const Work& work) {
  return Selector(file, raster, options, in_memory, work).select();
}

}  // namespace bitgrid::io
