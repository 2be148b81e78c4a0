// Signs that a split into light and dark is not the one that the user wants.
#pragma once

#include "select/histogram.hpp"

namespace bitgrid::io {

struct ShadeSplit {
  const Histogram& stored;
  const Counts& shades;
  Number threshold;
  bool light;  ///< Which side is selected.
};

/// If a few outliers, or noise alone, set the threshold. It may read the first rows again, of which
/// `lighter` picks the light cells.
std::optional<Message> doubt_on_threshold(const ShadeSplit& split, CellValues& values,
                                          std::span<const Interval> lighter);

/// If the colours are only a table for showing measured values, and split them another way.
std::optional<Message> doubt_on_table(const ShadeSplit& split, const CellValues& values);

/// If it has the three shades that ROS saves, and unknown space is selected.
std::optional<Message> doubt_on_robot_map(const ShadeSplit& split);

/// That a smoothed or evened picture has one peak of shades, as an empty field does.
std::optional<Message> doubt_on_prepared(const Counts& greys, Number threshold);

}  // namespace bitgrid::io
