#pragma once

namespace bitgrid {

enum class Moves {
  forward = 3,  ///< For routes only: one step on, straight or diagonal.
  four = 4,
  eight = 8
};

}  // namespace bitgrid
