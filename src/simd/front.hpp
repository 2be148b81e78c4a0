// The topmost forward route that is left, as its row in each column.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bitgrid::simd {

/// Its arrays have a multiple of this many entries.
inline constexpr std::size_t front_block = 16;

template <class Row>
struct Front {
  /// The open cells of each column, in `words` words.
  const std::uint64_t* columns;
  std::size_t words;
  std::size_t cols;
  /// Each route lies below the one before, so a row is kept less the number of routes so far.
  Row* heights;
  /// In each column, the cells from its row up to this one are known to be open.
  Row* limits;
  Row routes = 0;
  std::size_t next_col = 0;  ///< Before it, the front is on open cells.
};

enum class Lowered { to_a_route, off_the_grid, not_yet };

/// Lowers the front no more than it must to lie on open cells, with neighbours at most a row apart.
/// It stops now and then, and goes on when it is called again.
Lowered lower(Front<std::int32_t>& front);
Lowered lower(Front<std::int64_t>& front);

}  // namespace bitgrid::simd
