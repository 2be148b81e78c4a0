// What the filters of greys share: each takes the lines along one axis after another.
#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <vector>

#include "morphology/grey_filters.hpp"

namespace bitgrid {

inline constexpr float no_grey = std::numeric_limits<float>::infinity();

/// Lines side by side, so that the compiler makes vectors of the loops across them.
struct GreyLines {
  static constexpr std::int64_t most = 32;

  std::int64_t count = 0, length = 0;
  std::vector<float> cells{};  ///< The first cell of each line, then the second, and so on.
  std::vector<float> spare{}, kept{};
};

using LineFilter = std::function<void(GreyLines&)>;

/// Calls filter_for(cells along the axis, their side) for each axis, and then what that returns for
/// each group of lines.
void filter_each_axis(
    Greys& greys, const Work& work,
    const std::function<LineFilter(std::int64_t length, double side)>& filter_for);

/// The same for a filter that looks so many cells to each side, and takes no_grey for nodata.
void filter_within(Greys& greys, double radius, void (*filter)(GreyLines&, std::int64_t reach),
                   const Work& work);

/// Gives each cell the least within its reach.
void take_least(GreyLines& lines, std::int64_t reach);

/// Gives nodata a number while it lives.
class StandIn {
 public:
  StandIn(Greys& greys, float number) : greys_(greys) {
    for (std::size_t i = 0; i < greys.values.size(); ++i) {
      if (!std::isnan(greys.values[i])) continue;
      nodata_.resize(greys.values.size());
      nodata_[i] = true;
      greys.values[i] = number;
    }
  }
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn() {
    for (std::size_t i = 0; i < nodata_.size(); ++i) {
      if (nodata_[i]) greys_.values[i] = NAN;
    }
  }

  /// Empty if there is none.
  [[nodiscard]] const std::vector<bool>& nodata() const { return nodata_; }

 private:
  Greys& greys_;
  std::vector<bool> nodata_;
};

}  // namespace bitgrid
