#pragma once

#include "bitgrid/detail/extent.hpp"
#include "bitgrid/moves.hpp"

namespace bitgrid {

inline bool along_any_axis(Wrap axes) { return axes.planes || axes.rows || axes.cols; }

/// Which cells are next to a cell. Everything that connects cells asks this.
class Neighbourhood {
 public:
  /// Throws InvalidArgument for a number that is no connectivity.
  Neighbourhood(Connectivity connectivity, Wrap wrap = {});

  /// Throws InvalidArgument unless both go with a grid of this kind.
  static Neighbourhood in(const detail::Extent& extent, Connectivity connectivity, Wrap wrap = {});

  [[nodiscard]] Connectivity connectivity() const { return connectivity_; }
  [[nodiscard]] Wrap wrap() const { return wrap_; }
  [[nodiscard]] bool wraps() const { return along_any_axis(wrap_); }
  [[nodiscard]] bool is_of_volumes() const { return detail::is_of_volumes(connectivity_); }

  /// Along how many axes at once a neighbour may lie.
  [[nodiscard]] int axes() const { return axes_; }
  [[nodiscard]] bool has_corners() const { return axes_ > 1; }

  /// How many columns past its ends a run touches a row that lies a step away along this many of
  /// the other axes; -1 if it does not touch that row at all.
  [[nodiscard]] int reach(int steps = 1) const { return axes_ > steps ? 1 : axes_ - steps; }

  /// That of the unselected cells: they cross a corner exactly where the selected ones do not.
  [[nodiscard]] Neighbourhood complement() const;

 private:
  Connectivity connectivity_;
  Wrap wrap_;
  int axes_ = 1;
};

}  // namespace bitgrid
