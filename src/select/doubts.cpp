#include "select/doubts.hpp"

#include <cmath>

#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

// The two sides of a threshold.
struct Classes {
  Classes(const Counts& counts, Number threshold) {
    Number sum = 0;
    Number squares = 0;
    Number lower_sum = 0;
    Number lower = 0;
    for (const auto& [shade, count] : counts) {
      if (!std::isfinite(shade)) continue;
      const Number offset = shade - threshold;
      cells += count;
      sum += offset * count;
      squares += offset * offset * count;
      if (offset > 0) continue;
      lower += count;
      lower_sum += offset * count;
    }
    const Number upper = cells - lower;
    const Number between =
        lower_sum * lower_sum / lower + (sum - lower_sum) * (sum - lower_sum) / upper;
    smaller = std::min(lower, upper);
    separation = (between - sum * sum / cells) / (squares - sum * sum / cells);
  }

  [[nodiscard]] Number smaller_share() const { return smaller / cells; }

  // Otsu's threshold cuts a bell curve in half, with a separation of 2/π.
  [[nodiscard]] bool are_one_peak() const { return separation < 0.68 && smaller_share() > 0.4; }

  Number cells = 0, smaller = 0;
  Number separation = 0;  // The share of the variance that lies between the two; at most 1.
};

// Without the shades whose cells are all among the first or the last `extreme` ones.
Counts without_extremes(const Counts& counts, Number cells, Number extreme) {
  Counts rest;
  Number below = 0;
  for (const auto& [shade, count] : counts) {
    if (count > 0 && below + count > extreme && cells - below > extreme) rest[shade] = count;
    below += count;
  }
  return rest;
}

// A few bright cells are also what a picture of small spots has, so there must be hardly any, or
// the other cells must fall into classes of their own.
std::optional<Message> doubt_on_outliers(const ShadeSplit& split, const Classes& classes,
                                         const Layout& layout) {
  constexpr Number hardly_any = 8;
  if (classes.smaller_share() > 0.01) return {};
  const bool very_few = classes.smaller_share() <= 0.001;
  const Counts rest = without_extremes(split.shades, classes.cells,
                                       std::max(classes.smaller, classes.cells / 1000));
  Message doubt = fmt::format("the threshold is set by {:.0f} outlier{}; give another",
                              classes.smaller, classes.smaller == 1 ? "" : "s");
  // The outliers have left the rest too few bins to be judged by.
  if (very_few && !split.stored.exact && rest.size() < 8)
    return doubt += {" with ", Option{"select"}};
  if (rest.size() < 2) return {};
  const Number threshold = otsu_threshold(rest);
  const Classes others(rest, threshold);
  const bool two_classes = others.separation > (very_few ? 0.72 : 0.85) &&
                           others.smaller_share() > std::max(classes.smaller_share(), 0.005L);
  if (!two_classes && !(very_few && classes.smaller <= hardly_any)) return {};
  const bool plain =
      layout.colours == Colours::grey && layout.alpha < 0 && layout.transparent.empty();
  const char* side = split.light ? (plain ? ">" : "light:") : (plain ? "<=" : "dark:");
  return doubt += {", such as ", Option{"select", side + to_text(threshold, layout.type)}};
}

// The runs of light cells in the first rows, over as many as chance would give: about 1 in noise,
// where a cell says nothing of the one beside it. It is 0 if those rows are unlike the rest.
Number speckle_of(CellValues& values, std::span<const Interval> lighter, Number smaller_share) {
  constexpr std::int64_t enough_cells = 1 << 15;
  constexpr std::int64_t fewest_cells = 1 << 11;
  const Layout& layout = values.layout();
  std::vector<Word> row(words_for(layout.cols));
  std::int64_t cells = 0;
  std::int64_t light = 0;
  std::int64_t runs = 0;
  for (std::int64_t r = 0; r < layout.rows && cells < enough_cells; ++r, cells += layout.cols) {
    values.read(r);
    values.pack(lighter, row.data());
    for_each_run(row.data(), layout.cols, [&](std::int64_t start, std::int64_t stop) {
      light += stop - start;
      runs += start > 0 ? 1 : 0;
    });
  }
  const Number share = static_cast<Number>(light) / cells;
  const Number runs_by_chance = share * (1 - share) * cells;
  return cells >= fewest_cells && std::min(share, 1 - share) > smaller_share / 2
             ? runs / runs_by_chance
             : 0;
}

Message splits_noise() {
  return {
      "its shades show no objects on a ground, so the threshold probably splits noise; give one "
      "with ",
      Option{"select"}};
}

// Each entry of a table for showing values is near the one before.
bool is_ramp(const std::vector<Rgba>& palette) {
  const auto jumps = [](const Rgba& a, const Rgba& b) {
    return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]) > 48;
  };
  return palette.size() >= 256 && std::ranges::adjacent_find(palette, jumps) == palette.end();
}

}  // namespace

std::optional<Message> doubt_on_threshold(const ShadeSplit& split, CellValues& values,
                                          std::span<const Interval> lighter) {
  if (split.shades.size() <= 2) return {};
  const Classes classes(split.shades, split.threshold);
  if (auto doubt = doubt_on_outliers(split, classes, values.layout())) return doubt;
  const bool vague = classes.separation < 0.85 && classes.smaller_share() > 0.05;
  // Optics and compression smooth noise, but leave its one peak.
  const Number least_speckle = classes.are_one_peak() ? 0.1 : 0.7;
  if (!vague || speckle_of(values, lighter, classes.smaller_share()) < least_speckle) return {};
  return splits_noise();
}

std::optional<Message> doubt_on_prepared(const Counts& greys, Number threshold) {
  const Classes classes(greys, threshold);
  if (classes.separation < 0.7 && classes.smaller_share() > 0.35) return splits_noise();
  return {};
}

std::optional<Message> doubt_on_table(const ShadeSplit& split, const CellValues& values) {
  const Layout& layout = values.layout();
  if (layout.from_tifffile && layout.packed && layout.colours == Colours::min_is_white) {
    return Message{
        "tifffile saves True as black, so its False cells are the light ones; for the others, "
        "give ",
        Option{"select", "dark"}};
  }
  const bool shown_by_table = layout.from_imagej ? layout.colours == Colours::palette ||
                                                       layout.colours == Colours::min_is_white
                                                 : is_ramp(layout.palette);
  if (!shown_by_table || layout.packed) return {};
  const Number own = otsu_threshold(split.stored.counts);
  if (std::ranges::all_of(split.stored.counts, [&](const auto& seen) {
        return (seen.first > own) == (values.shade_of(seen.first) > split.threshold);
      }))
    return {};
  const Option by_value{"select", '>' + to_text(own, layout.type)};
  if (layout.from_imagej && values.shade_of(split.stored.min) > values.shade_of(split.stored.max)) {
    return Message{
        "ImageJ shows it with an inverted table, so its low values are the light ones; for the "
        "high ones, which ImageJ takes for objects, give ",
        by_value};
  }
  return Message{"it is split by the colours of its palette; to split its stored values, give ",
                 by_value};
}

std::optional<Message> doubt_on_robot_map(const ShadeSplit& split) {
  constexpr Number unknown = 205;
  constexpr Number free = 254;
  if (split.shades.size() != 3 || !split.shades.contains(0) || !split.shades.contains(unknown) ||
      !split.shades.contains(free) || split.threshold >= unknown)
    return {};
  return Message{
      "it looks like a ROS map, whose unknown grey is light too; give its YAML file, or ",
      Option{"select", "254"}};
}

}  // namespace bitgrid::io
