#include "grid/flood.hpp"

#include <deque>

#include "grid/bits.hpp"

namespace bitgrid {
namespace {

// Marks whole runs in `seen`, which is laid out like the grid, and returns their area.
std::int64_t flood_runs(const Grid& grid, std::span<const Cell> seeds, Neighbourhood neighbourhood,
                        Word* seen, const Work& work) {
  struct Run {
    std::int64_t row, start, stop;
  };
  std::deque<Run> pending;
  std::int64_t area = 0;
  // Takes the new runs of a row that have a cell in [from, to).
  const auto take = [&](std::int64_t r, std::int64_t from, std::int64_t to) {
    if (r < 0 || r >= grid.rows()) return;
    const Word* cells = grid.row(r).data();
    Word* marks = seen + r * grid.words_per_row();
    to = std::min(to, grid.cols());
    for (std::int64_t c = next_bit(cells, std::max<std::int64_t>(from, 0), to, true); c < to;) {
      const bool is_new = !test_bit(marks, c);
      const std::int64_t stop = next_bit(cells, c, is_new ? grid.cols() : to, false);
      if (is_new) {
        const std::int64_t start = previous_bit(cells, c, false) + 1;
        set_run(marks, start, stop);
        area += stop - start;
        pending.push_back({r, start, stop});
      }
      c = next_bit(cells, stop, to, true);
    }
  };
  for (const Cell seed : seeds) {
    if (grid.contains(seed)) take(seed.row, seed.col, seed.col + 1);
  }
  Pulse pulse(work, static_cast<double>(grid.rows() * grid.cols()) / 4);
  const int reach = neighbourhood.reach();
  for (; !pending.empty(); pending.pop_front()) {
    const Run run = pending.front();
    pulse.step(1 + (run.stop - run.start) / 64);
    take(run.row - 1, run.start - reach, run.stop + reach);
    take(run.row + 1, run.start - reach, run.stop + reach);
  }
  return area;
}

}  // namespace

std::int64_t flood_area(const Grid& grid, std::span<const Cell> seeds, Neighbourhood neighbourhood,
                        const Work& work) {
  Buffer<Word> seen(grid.rows() * grid.words_per_row(), detail::Touch::sparsely);
  return flood_runs(grid, seeds, neighbourhood, seen.data(), work);
}

Grid flood(const Grid& grid, std::span<const Cell> seeds, Neighbourhood neighbourhood,
           const Work& work) {
  Grid seen(grid.rows(), grid.cols());
  flood_runs(grid, seeds, neighbourhood, seen.row(0).data(), work);
  return seen;
}

}  // namespace bitgrid
