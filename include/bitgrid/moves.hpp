#pragma once

namespace bitgrid {

/// How many neighbours a cell of a blob has: those at its sides, or those at its corners too.
enum class Connectivity { four = 4, eight = 8 };

enum class Moves {
  forward = 3,  ///< For routes only: one step on, straight or diagonal.
  four = 4,
  eight = 8
};

}  // namespace bitgrid
