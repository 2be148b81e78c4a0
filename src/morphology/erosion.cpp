#include "morphology/erosion.hpp"

#include <cmath>
#include <vector>

namespace bitgrid {
namespace {

constexpr double tolerance = 1e-9;

// The most cells of this size away that an obstacle is nearer than `room`.
std::int64_t reach_within(double room, double cell_size) {
  const double cells = std::ceil(room / cell_size + 0.5) - 1;
  return static_cast<std::int64_t>(std::min(cells, static_cast<double>(Grid::max_side)));
}

// Spreads each set bit `by` cells both ways, in strides that double.
void widen(std::vector<Word>& row, std::vector<Word>& spare, std::int64_t by) {
  for (std::int64_t done = 0; done < by;) {
    const std::int64_t stride = std::min(by - done, done + 1);
    for (std::int64_t w = 0; w < std::ssize(row); ++w) {
      spare[w] = row[w] | word_at(row, w * 64 - stride) | word_at(row, w * 64 + stride);
    }
    std::swap(row, spare);
    done += stride;
  }
}

// The cells that are far enough from the grid's walled edges.
Box clear_of_edges(const Grid& grid, const Disc& disc) {
  const auto margin = [&](Side side, std::int64_t reach) {
    return disc.walled[static_cast<std::size_t>(side)] ? reach : 0;
  };
  const std::int64_t down = disc.reach_down();
  const std::int64_t across = disc.reach_across(0);
  return {margin(Side::top, down), margin(Side::left, across),
          grid.rows() - margin(Side::bottom, down), grid.cols() - margin(Side::right, across)};
}

}  // namespace

double Disc::distance(std::int64_t rows, std::int64_t cols) const {
  const double down = std::max(static_cast<double>(rows) - 0.5, 0.0) * cell_height;
  const double across = std::max(static_cast<double>(cols) - 0.5, 0.0) * cell_width;
  return std::sqrt(down * down + across * across);
}

std::int64_t Disc::reach_across(std::int64_t rows) const {
  const double room = radius * (1 - tolerance);
  const double down = distance(rows, 0);
  return down >= room ? -1 : reach_within(std::sqrt((room - down) * (room + down)), cell_width);
}

std::int64_t Disc::reach_down() const {
  return reach_within(radius * (1 - tolerance), cell_height);
}

// Nearer rows reach farther sideways. So, as in Horner's rule, each pair of rows is added to the
// obstacles and all of them are then widened by the difference to the next pair.
Grid eroded(const Grid& grid, const Disc& disc, const Work& work, std::int64_t rows_per_task) {
  if (disc.radius == 0) return grid;
  Grid result(grid.rows(), grid.cols());
  const Box clear = clear_of_edges(grid, disc);
  if (clear.empty()) return result;
  std::vector<std::int64_t> reach(std::min(disc.reach_down(), grid.rows()) + 2);
  for (std::int64_t i = 0; i + 1 < std::ssize(reach); ++i) {
    reach[i] = std::clamp<std::int64_t>(disc.reach_across(i), 0, grid.cols());
  }
  const std::int64_t height =
      rows_per_task > 0 ? rows_per_task
                        : divide_up(4 * usual_band_height(grid.cols()), std::ssize(reach));
  run_tasks(divide_up(clear.rows(), height), work, [&](const Task& task) {
    std::vector<Word> near(grid.words_per_row());
    std::vector<Word> spare(near.size());
    const std::int64_t top = clear.top + task.index * height;
    for (std::int64_t r = top; r < std::min(top + height, clear.bottom); ++r) {
      std::ranges::fill(near, 0);
      for (std::int64_t i = 0; i + 1 < std::ssize(reach); ++i) {
        const Word* above = grid.row(r - i < 0 ? r : r - i).data();
        const Word* below = grid.row(r + i >= grid.rows() ? r : r + i).data();
        for (std::size_t w = 0; w < near.size(); ++w) near[w] |= ~(above[w] & below[w]);
        trim_row(near.data(), grid.cols());
        widen(near, spare, reach[i] - reach[i + 1]);
      }
      for_each_word(clear.left, clear.right,
                    [&](std::int64_t w, Word mask) { result.row(r)[w] = mask & ~near[w]; });
    }
  });
  return result;
}

}  // namespace bitgrid
