#include "bitgrid/generate.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "bitgrid/detail/random.hpp"
#include "bitgrid/detail/work.hpp"
#include "bitgrid/error.hpp"
#include "grid/bits.hpp"
#include "grid/steps.hpp"

namespace bitgrid {
namespace {

// Rooms are the cells whose row and column are odd. A random walk joins them, and backs up when
// it has nowhere new to go.
void carve_maze(Grid& grid, Random& random, const Work& work) {
  if (grid.rows() < 3 || grid.cols() < 3) return grid.invert();
  const Cell last{(grid.rows() - 3) | 1, (grid.cols() - 3) | 1};
  const auto is_new_room = [&](Cell cell) {
    return cell.row > 0 && cell.col > 0 && cell.row < grid.rows() - 1 &&
           cell.col < grid.cols() - 1 && !grid.at(cell);
  };
  std::vector<std::uint8_t> trail;
  Cell room{1, 1};
  grid.set(room);
  // Each room is entered once and left once.
  for (Pulse pulse(work, static_cast<double>(grid.rows() * grid.cols()) / 2); true; pulse.step()) {
    std::array<std::uint8_t, 4> ways{};
    int count = 0;
    for (int d = 0; d < 8; d += 2) {
      if (is_new_room(room + compass[d] * 2)) ways[count++] = d;
    }
    if (count > 0) {
      trail.push_back(ways[count == 1 ? 0 : random.between(0, count - 1)]);
      for (int step = 0; step < 2; ++step) grid.set(room = room + compass[trail.back()]);
    } else if (trail.empty()) {
      break;
    } else {
      room = room - compass[trail.back()] * 2;
      trail.pop_back();
    }
  }
  set_run(grid.row(0).data(), 0, 2);
  for (std::int64_t r = last.row; r < grid.rows(); ++r) grid.set({r, last.col});
  set_run(grid.row(grid.rows() - 1).data(), last.col, grid.cols());
}

// Each cell draws a fraction bit by bit, until it differs from the density's.
void scatter_noise(Grid& grid, double density, Random& random, const Work& work) {
  Pulse pulse(work, static_cast<double>(grid.rows() * grid.words_per_row()));
  for (std::int64_t r = 0; r < grid.rows(); ++r) {
    for (Word& word : grid.row(r)) {
      pulse.step();
      double rest = density;
      for (Word undecided = all_ones; undecided != 0 && rest > 0;) {
        const Word drawn = random.bits();
        const bool one = rest >= 0.5;
        rest = 2 * rest - (one ? 1 : 0);
        if (one) word |= undecided & ~drawn;
        undecided &= one ? drawn : ~drawn;
      }
    }
    trim_row(grid.row(r).data(), grid.cols());
  }
}

void scatter_discs(Grid& grid, double density, Random& random, const Work& work) {
  const std::int64_t largest =
      std::clamp<std::int64_t>(std::min(grid.rows(), grid.cols()) / 10, 1, 24);
  auto missing =
      static_cast<std::int64_t>(density * static_cast<double>(grid.rows() * grid.cols()));
  const auto wanted = static_cast<double>(missing);
  for (std::int64_t discs = 1; missing > 0; ++discs) {
    if (discs % 4096 == 0) work.report(1 - static_cast<double>(missing) / wanted);
    const std::int64_t radius = random.between(divide_up(largest, 4), largest);
    const std::int64_t row = random.between(-radius, grid.rows() - 1 + radius);
    const std::int64_t col = random.between(-radius, grid.cols() - 1 + radius);
    for (auto r = std::max<std::int64_t>(row - radius, 0);
         r <= std::min(row + radius, grid.rows() - 1); ++r) {
      const auto half =
          static_cast<std::int64_t>(std::sqrt(radius * (radius + 1) - (r - row) * (r - row)));
      for_each_word(std::max<std::int64_t>(col - half, 0), std::min(col + half + 1, grid.cols()),
                    [&](std::int64_t w, Word mask) {
                      missing -= std::popcount(mask & ~grid.row(r)[w]);
                      grid.row(r)[w] |= mask;
                    });
    }
  }
}

}  // namespace

Grid generate(Pattern pattern, std::int64_t rows, std::int64_t cols,
              const GenerateOptions& options) {
  if (!(options.density >= 0 && options.density <= 1)) {
    throw InvalidArgument(
        fmt::format("the density is {}; it must be from 0 to 1", options.density));
  }
  Grid grid(rows, cols);
  Random random(options.seed);
  const Work work(1, &options.progress);
  if (pattern == Pattern::maze) carve_maze(grid, random, work);
  if (pattern == Pattern::noise) scatter_noise(grid, options.density, random, work);
  if (pattern == Pattern::blobs) scatter_discs(grid, options.density, random, work);
  return grid;
}

}  // namespace bitgrid
