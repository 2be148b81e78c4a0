#include "select/shades.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "bitgrid/detail/value_types.hpp"
#include "select/doubts.hpp"
#include "select/intervals.hpp"

namespace bitgrid::io {
namespace {

enum class Varies { nothing, only_alpha, colour };

// Reads until it has seen two colours.
Varies what_varies(Raster& raster) {
  const Layout& layout = raster.layout;
  const std::int64_t cell_size = layout.channels * size_of(layout.type);
  const std::int64_t colour_size =
      layout.alpha >= 0 ? layout.alpha * size_of(layout.type) : cell_size;
  std::vector<std::uint8_t> first;
  Varies varies = Varies::nothing;
  for (std::int64_t r = 0; r < layout.rows; ++r) {
    const std::uint8_t* cell = raster.read_row(r);
    if (r == 0) first.assign(cell, cell + cell_size);
    for (std::int64_t c = 0; c < layout.cols; ++c, cell += cell_size) {
      if (std::memcmp(cell, first.data(), cell_size) == 0) continue;
      if (std::memcmp(cell, first.data(), colour_size) != 0) return Varies::colour;
      varies = Varies::only_alpha;
    }
  }
  return varies;
}

Varies what_varies_in_palette(const Layout& layout, const Counts& used) {
  Varies varies = Varies::nothing;
  for (const auto& [index, count] : used) {
    const Rgba first = colour_at(layout, used.begin()->first);
    const Rgba colour = colour_at(layout, index);
    if (!std::equal(first.begin(), first.begin() + 3, colour.begin())) return Varies::colour;
    if (colour[3] != first[3]) varies = Varies::only_alpha;
  }
  return varies;
}

class ShadeSplitter {
 public:
  ShadeSplitter(Raster& raster, const ShadeRequest& request, const Work& work)
      : raster_(raster),
        layout_(raster.layout),
        request_(request),
        work_(work),
        selected_{.values = {raster, Quantity::shade, request.channel}, .outside = !request.light} {
  }

  RasterSelection split() {
    const bool has_alpha = request_.channel < 0 && layout_.alpha >= 0 && !request_.is_on_paper;
    count(has_alpha && what_varies(raster_) == Varies::only_alpha ? Quantity::opacity
                                                                  : Quantity::shade);
    if (!by_alpha_ && shows_only_in_alpha()) count(Quantity::opacity);
    threshold_ = request_.threshold.value_or(own_threshold());
    selected_.intervals = lighter_cells();
    selected_.words = in_words();
    if (!request_.threshold) add_notes();
    finish_cells();
    return std::move(selected_);
  }

 private:
  [[nodiscard]] Number shade_of(Number number) const { return selected_.values.shade_of(number); }

  // Of a black and a lighter shade, the second is light whether or not both occur.
  [[nodiscard]] bool is_black_and_white() const {
    return layout_.packed && std::min(shade_of(0), shade_of(1)) == 0 && shade_of(0) != shade_of(1);
  }

  void count(Quantity quantity) {
    by_alpha_ = quantity == Quantity::opacity;
    selected_.values = {raster_, quantity, request_.channel};
    selected_.cells.reset();
    histogram_ = {{{0, 1}, {1, 1}}};
    const bool may_be_clear =
        !layout_.transparent.empty() ||
        std::ranges::any_of(layout_.palette, [](const Rgba& colour) { return colour[3] < 255; });
    if (!is_black_and_white() || may_be_clear) {
      if (request_.in_memory && !selected_.values.has_nodata())
        selected_.cells.emplace(layout_.rows, layout_.cols);
      histogram_ =
          histogram_of(selected_.values, selected_.cells ? &*selected_.cells : nullptr, work_);
    }
    shades_.clear();
    for (const auto& [number, cells] : histogram_.counts) shades_[shade_of(number)] += cells;
    transparency_ = selected_.values.transparency();
    if (!selected_.values.has_shade_table()) return;
    const CellValues opacities(raster_, Quantity::opacity, request_.channel);
    for (const auto& [number, cells] : histogram_.counts)
      transparency_.clear += opacities.shade_of(number) == 0 ? cells : 0;
    transparency_.not_opaque = transparency_.clear;
  }

  // As white on a transparent ground does.
  [[nodiscard]] bool shows_only_in_alpha() const {
    if (layout_.colours == Colours::palette && !request_.is_on_paper &&
        what_varies_in_palette(layout_, histogram_.counts) == Varies::only_alpha)
      return true;
    return shades_.size() == 1 && transparency_.clear > 0 &&
           transparency_.clear < layout_.rows * layout_.cols;
  }

  [[nodiscard]] Number own_threshold() const {
    if (is_black_and_white()) return 0;
    if (shades_.size() <= 1)
      return shades_.contains(0) ? 0 : -std::numeric_limits<Number>::infinity();
    const Number threshold = otsu_threshold(shades_);
    return is_float(layout_.type) ? threshold : std::floor(threshold);
  }

  [[nodiscard]] std::vector<Interval> lighter_cells() const {
    if (selected_.values.has_shade_table())
      return intervals_where(layout_, [&](Number number) { return shade_of(number) > threshold_; });
    if (shade_of(0) > shade_of(1)) return {{.high = shade_of(threshold_), .below_high = true}};
    return {{.low = threshold_, .above_low = true}};
  }

  // A comparison of stored values that selects the same cells, if there is one.
  [[nodiscard]] std::optional<std::string> as_comparison() const {
    const bool own_shades =
        layout_.colours == Colours::rgb && request_.channel < 0 && threshold_ == 0;
    if (by_alpha_ || own_shades || transparency_.not_opaque > 0) return {};
    for (const auto& [number, cells] : histogram_.counts) {
      if (selected_.values.has_shade_table() &&
          (number > threshold_) != (shade_of(number) > threshold_))
        return {};
    }
    if (layout_.colours == Colours::min_is_white)
      return (request_.light ? "< " : ">= ") + to_text(shade_of(threshold_), layout_.type);
    return (request_.light ? "> " : "<= ") + to_text(threshold_, layout_.type);
  }

  [[nodiscard]] std::string in_words() const {
    const std::string side = request_.light ? "light" : "dark";
    std::string word = by_alpha_ ? (request_.light ? "opaque" : "transparent") : side;
    const std::string by_shade = side + ':' + to_text(threshold_, layout_.type);
    if (request_.threshold) return by_alpha_ ? fmt::format("{} ({})", word, by_shade) : by_shade;
    if (shades_.size() <= 2) return word;
    return fmt::format("{} ({}, Otsu's threshold)", word, as_comparison().value_or(by_shade));
  }

  [[nodiscard]] bool hides_colours() const {
    if (shades_.size() != 1 || request_.channel >= 0 || transparency_.not_opaque > 0 ||
        selected_.values.declares_nodata())
      return false;
    if (layout_.colours == Colours::palette)
      return what_varies_in_palette(layout_, histogram_.counts) == Varies::colour;
    return layout_.colours == Colours::rgb && what_varies(raster_) == Varies::colour;
  }

  [[nodiscard]] Message to_select_the_drawing() const {
    if (layout_.alpha >= 0) return {Option{"channel", layout_.alpha}};
    const CellValues opacities(raster_, Quantity::opacity, request_.channel);
    std::vector<std::string> clear;
    for (const auto& [number, cells] : histogram_.counts) {
      if (opacities.has_shade_table() && opacities.shade_of(number) == 0)
        clear.push_back(to_text(number, layout_.type));
    }
    if (clear.empty()) return {Option{"select", "dark"}};
    return {Option{"select", fmt::to_string(fmt::join(clear, ","))}, " ",
            Option{"invert", Option::On()}};
  }

  void add_notes() {
    std::vector<Message>& notes = selected_.notes;
    if (hides_colours()) {
      notes.push_back({"its colours are all equally light; choose one with ",
                       Option{"select", "#rrggbb"}, ", or take one ", Option{"channel"}});
    }
    const ShadeSplit split{histogram_, shades_, threshold_, request_.light};
    if (const auto doubt = request_.doubts_threshold
                               ? doubt_on_threshold(split, selected_.values, selected_.intervals)
                               : std::nullopt)
      notes.push_back(*doubt);
    if (!request_.is_default || by_alpha_ || shades_.size() < 2) return;
    if (const auto doubt = doubt_on_robot_map(split)) notes.push_back(*doubt);
    // Fewer clear cells are corners or a border, not a ground.
    if (10 * transparency_.clear > layout_.rows * layout_.cols &&
        !selected_.values.declares_nodata()) {
      if (request_.is_on_paper) return;
      notes.push_back(Message("its transparent ground counts as white, and so is selected; for "
                              "what is drawn on it, give ") += to_select_the_drawing());
    } else if (const auto doubt = doubt_on_table(split, selected_.values)) {
      notes.push_back(*doubt);
    }
  }

  // Turns the cells of a two-valued raster's first number into the selected ones.
  void finish_cells() {
    std::optional<Grid>& cells = selected_.cells;
    if (!histogram_.first || !cells) return cells.reset();
    const auto is_selected = [&](Number number) {
      return any_holds(selected_.intervals, number) == request_.light;
    };
    if (is_selected(histogram_.min) == is_selected(histogram_.max)) {
      cells = Grid(cells->rows(), cells->cols(), is_selected(histogram_.min));
    } else if (!is_selected(*histogram_.first)) {
      cells->invert();
    }
  }

  Raster& raster_;
  const Layout& layout_;
  const ShadeRequest& request_;
  const Work& work_;
  RasterSelection selected_;
  bool by_alpha_ = false;
  Histogram histogram_;  // Of the numbers that `selected_.values` gives.
  Counts shades_;        // The same cells, by how they look.
  Transparency transparency_;
  Number threshold_ = 0;
};

}  // namespace

RasterSelection select_by_shade(Raster& raster, const ShadeRequest& request, const Work& work) {
  return ShadeSplitter(raster, request, work).split();
}

}  // namespace bitgrid::io
