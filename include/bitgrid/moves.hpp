#pragma once

namespace bitgrid {

/// How many neighbours a cell of a blob has: those at its sides, or those at its corners too. In a
/// volume: those at its faces, at its edges too, or at its corners as well.
enum class Connectivity { four = 4, eight = 8, six = 6, eighteen = 18, twenty_six = 26 };

enum class Moves {
  forward = 3,  ///< For routes only: one step on, straight or diagonal.
  four = 4,
  eight = 8,
  six = 6,  ///< These three are for volumes.
  eighteen = 18,
  twenty_six = 26
};

/// The axes along which the last cell is next to the first. Those edges are no border.
struct Wrap {
  bool rows = false;
  bool cols = false;
  bool planes = false;
};

namespace detail {

/// For a Connectivity or Moves.
template <class Count>
constexpr bool is_of_volumes(Count count) {
  return count == Count::six || count == Count::eighteen || count == Count::twenty_six;
}

}  // namespace detail
}  // namespace bitgrid
