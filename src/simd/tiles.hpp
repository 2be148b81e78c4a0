// Counts the uniform squares in tiles of 64 × 64 cells.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace bitgrid::simd {

/// By level, for sides 1 to 64: the blocks in which all cells, and any cells, are selected.
struct alignas(64) TileCounts {
  std::array<std::int64_t, 7> all{}, any{};
};

/// Adds the first `tiles` words of 64 rows, `stride` words apart, to `counts`. Sets each tile's bit
/// in the last two rows if it has such cells. It brings `upcoming` into the cache meanwhile.
void count_tiles(const std::uint64_t* cells, std::size_t stride, std::size_t tiles,
                 TileCounts& counts, std::uint64_t* has_selected, std::uint64_t* has_unselected,
                 std::span<const char> upcoming);

}  // namespace bitgrid::simd
