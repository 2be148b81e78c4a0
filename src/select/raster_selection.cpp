#include "select/raster_selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "bitgrid/detail/value_types.hpp"
#include "select/intervals.hpp"
#include "select/shades.hpp"

namespace bitgrid::io {
namespace {

using Kind = Selection::Kind;

class Selector {
 public:
  Selector(const InputFile& file, Raster& raster, const ReadOptions& options, bool in_memory,
           const Work& work)
      : file_(file),
        raster_(raster),
        layout_(raster.layout),
        selection_(Selection::parse(options.select)),
        channel_(channel_of(file, layout_, options)),
        is_default_(options.select.empty() && !options.invert),
        in_memory_(in_memory),
        is_prepared_(prepares(options)),
        is_for_a_way_(is_for_a_way(options)),
        is_maze_(options.colour_markers),
        work_(work) {}

  [[nodiscard]] bool is_blind_to_labels() const {
    if (layout_.content == Content::classes || layout_.is_lossy || layout_.packed ||
        layout_.booleans)
      return false;
    if (selection_.kind != Kind::values)
      return selection_.kind != Kind::colour && !selection_.threshold;
    const Interval& first = selection_.intervals.front();
    return first.holds(Number{1}) && !first.holds(Number{0}) && std::isinf(first.high);
  }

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
      case Kind::all:
        return {values_of(Quantity::value), {Interval()}, false, selection_.words};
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
    Message cause{
        few ? fmt::format("it holds the classes {}", fmt::join(classes, ", "))
            : fmt::format("its values go from {} to {}", to_text(histogram.min, layout_.type), max),
        "; choose with ", Option{"select"}, ", such as ",
        Option{"select", few ? max : '>' + classes[classes.size() / 2]}};
    const auto is_whole = [](const auto& seen) { return seen.first == std::trunc(seen.first); };
    if (few && std::ranges::all_of(histogram.counts, is_whole)) {
      cause += {", or measure the blobs of them all with ", Option{"by", "value"}};
    } else if (!is_float(layout_.type)) {
      cause += {"; if they are labels, measure their blobs with ", Option{"by", "label"}};
    }
    if (is_for_a_way_ || is_float(layout_.type))
      cause += {"; if they are the costs of a path, give ", Option{"cost", "values"}};
    throw NoDefaultSelection(cause.about(file_.name()));
  }

  [[nodiscard]] RasterSelection by_colour() const {
    if (channel_ >= 0 || layout_.content == Content::array) {
      file_.refuse("a colour needs a picture and all its channels; give values");
    }
    RasterSelection selected{values_of(Quantity::match), {{1, 1}}, false, selection_.words};
    if (layout_.channels > 1) return selected;
    const std::array<std::uint8_t, 3> wanted = selection_.colour;
    if (!is_uint8_or_uint16(layout_.type)) {
      // Too many to try each: these are the numbers whose shade rounds to that grey.
      const Number step = layout_.white / 255;
      const Number dark = selected.values.shade_of(std::max(wanted[0] - 0.5L, 0.0L) * step);
      const Number light = selected.values.shade_of((wanted[0] + 0.5L) * step);
      selected.intervals = {{std::min(dark, light), std::max(dark, light)}};
      if (wanted[0] != wanted[1] || wanted[0] != wanted[2]) selected.intervals.clear();
      return selected;
    }
    selected.intervals = intervals_where(layout_, [&](Number number) {
      Rgba colour = colour_at(layout_, number);
      if (layout_.palette.empty()) {
        const Number grey = std::round(selected.values.shade_of(number) * 255 / layout_.white);
        return grey == wanted[0] && grey == wanted[1] && grey == wanted[2];
      }
      return colour[3] != 0 && std::equal(wanted.begin(), wanted.end(), colour.begin());
    });
    return selected;
  }

  [[nodiscard]] RasterSelection by_shade(bool light) const {
    return select_by_shade(raster_,
                           {.light = light,
                            .channel = channel_,
                            .threshold = selection_.threshold,
                            .is_default = is_default_,
                            .in_memory = in_memory_,
                            .doubts_threshold = !is_prepared_,
                            .is_on_paper = is_default_ && is_maze_},
                           work_);
  }

  const InputFile& file_;
  Raster& raster_;
  const Layout& layout_;
  Selection selection_;
  int channel_;
  bool is_default_, in_memory_, is_prepared_, is_for_a_way_, is_maze_;
  const Work& work_;
};

}  // namespace

int channel_of(const InputFile& file, const Layout& layout, const ReadOptions& options) {
  if (layout.channel_is_taken && layout.colours == Colours::bands)
    file.refuse(
        {"it has channels both as pages and within them; read one page with ", Option{"page"}});
  if (layout.channel_is_taken || (!options.channel && layout.colours != Colours::bands)) return -1;
  if (options.channel && *options.channel >= 0 && *options.channel < layout.channels) {
    return layout.channels == 1 ? -1 : static_cast<int>(*options.channel);
  }
  refuse_channels(file, layout.channels);
}

RasterSelection select_in_raster(const InputFile& file, Raster& raster, const ReadOptions& options,
                                 bool in_memory, const Work& work) {
  Selector selector(file, raster, options, in_memory, work);
  RasterSelection selection = selector.select();
  selection.blind_to_labels = selector.is_blind_to_labels();
  return selection;
}

}  // namespace bitgrid::io
