#pragma once

#include "bitgrid/moves.hpp"

namespace bitgrid {

/// Which cells are next to a cell. Everything that connects cells asks this.
class Neighbourhood {
 public:
  /// Throws InvalidArgument for a number that is neither 4 nor 8.
  Neighbourhood(Connectivity connectivity);

  [[nodiscard]] Connectivity connectivity() const { return connectivity_; }
  [[nodiscard]] bool has_corners() const { return connectivity_ == Connectivity::eight; }

  /// How many columns past its ends a run touches the rows above and below.
  [[nodiscard]] int reach() const { return has_corners() ? 1 : 0; }

  /// That of the unselected cells: they cross a corner exactly where the selected ones do not.
  [[nodiscard]] Neighbourhood complement() const {
    return has_corners() ? Connectivity::four : Connectivity::eight;
  }

 private:
  Connectivity connectivity_;
};

}  // namespace bitgrid
