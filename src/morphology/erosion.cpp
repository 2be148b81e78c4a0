#include "morphology/erosion.hpp"

#include <vector>

namespace bitgrid {
namespace {

// For a disc that reaches farther, it is faster to go by cells than by words.
constexpr std::int64_t most_rows_by_words = 16;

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

// For each number of rows to an obstacle, the most columns at which it is too near; and then a 0.
using Reaches = std::vector<std::int64_t>;

// Nearer rows reach farther sideways. So, as in Horner's rule, each pair of rows is added to the
// obstacles and all of them are then widened by the difference to the next pair.
void erode_by_words(const Grid& grid, const Reaches& reach, const Box& band, Grid& result) {
  std::vector<Word> near(grid.words_per_row());
  std::vector<Word> spare(near.size());
  for (std::int64_t r = band.top; r < band.bottom; ++r) {
    std::ranges::fill(near, 0);
    for (std::int64_t i = 0; i + 1 < std::ssize(reach); ++i) {
      const Word* above = grid.row(r - i < 0 ? r : r - i).data();
      const Word* below = grid.row(r + i >= grid.rows() ? r : r + i).data();
      for (std::size_t w = 0; w < near.size(); ++w) near[w] |= ~(above[w] & below[w]);
      trim_row(near.data(), grid.cols());
      widen(near, spare, reach[i] - reach[i + 1]);
    }
    for_each_word(band.left, band.right,
                  [&](std::int64_t w, Word mask) { result.row(r)[w] = mask & ~near[w]; });
  }
}

// Goes through rows downwards or upwards, and knows the last obstacle in each column.
class alignas(64) Sweep {
 public:
  Sweep(const Grid& grid, const Reaches& reach, std::int64_t step)
      : grid_(grid), reach_(reach), step_(step), last_(grid.cols(), INT64_MIN / 2) {}

  // The rows on the way may be another thread's. Those within reach are entered here too.
  void advance_to(std::int64_t r) {
    for (entered_ = std::max(entered_, r * step_ - std::ssize(reach_)); entered_ < r * step_;)
      enter(++entered_ * step_);
  }

  // Clears the cells that an obstacle in this row, or in one that has been passed, is too near.
  void clear_near(std::int64_t r, Word* fits) {
    for_each_run(grid_.row(r).data(), grid_.cols(), [&](std::int64_t start, std::int64_t stop) {
      // The obstacles at a run's ends reach farther into it than any beyond them.
      const std::int64_t first = start == 0 ? 0 : std::min(start + reach_[0], stop);
      const std::int64_t end = stop == grid_.cols() ? stop : std::max(stop - reach_[0], first);
      clear(fits, start, first);
      clear(fits, end, stop);
      if (next_bit(fits, first, end, true) < end) clear_in_run(r, start, stop, fits);
    });
  }

 private:
  // Only where an obstacle ends is there anything to note.
  void enter(std::int64_t r) {
    const std::int64_t before = r - step_;
    if (std::min(r, before) < 0 || std::max(r, before) >= grid_.rows()) return;
    for (std::int64_t w = 0; w < grid_.words_per_row(); ++w) {
      for (Word ended = grid_.row(r)[w] & ~grid_.row(before)[w]; ended != 0; ended &= ended - 1)
        last_[64 * w + std::countr_zero(ended)] = before * step_;
    }
  }

  static void clear(Word* fits, std::int64_t start, std::int64_t stop) {
    for_each_word(start, stop, [&](std::int64_t w, Word mask) { fits[w] &= ~mask; });
  }

  // Each column's obstacle covers a stretch. Those that overlap are joined on a stack.
  void clear_in_run(std::int64_t r, std::int64_t start, std::int64_t stop, Word* fits) {
    covered_.clear();
    for (std::int64_t c = start; c < stop; ++c) {
      const std::int64_t rows = r * step_ - last_[c];
      if (rows + 1 >= std::ssize(reach_)) continue;
      const std::int64_t left = c;
      while (c + 1 < stop && last_[c + 1] == last_[c]) ++c;
      std::pair stretch{std::max(left - reach_[rows], start), std::min(c + 1 + reach_[rows], stop)};
      for (; !covered_.empty() && covered_.back().second >= stretch.first; covered_.pop_back()) {
        stretch = {std::min(stretch.first, covered_.back().first),
                   std::max(stretch.second, covered_.back().second)};
      }
      covered_.push_back(stretch);
    }
    for (const auto& [from, to] : covered_) clear(fits, from, to);
  }

  const Grid& grid_;
  const Reaches& reach_;
  std::int64_t step_;
  std::int64_t entered_ = INT64_MIN;  // This and the next hold rows times the step.
  std::vector<std::int64_t> last_;
  std::vector<std::pair<std::int64_t, std::int64_t>> covered_;
};

// Cuts `clear` into bands, and hands them out downwards or upwards.
struct Bands {
  Box clear;
  std::int64_t height;

  [[nodiscard]] std::int64_t count() const { return divide_up(clear.rows(), height); }
  [[nodiscard]] Box at(std::int64_t index, std::int64_t step = 1) const {
    const std::int64_t top = clear.top + (step > 0 ? index : count() - 1 - index) * height;
    return Box{top, clear.left, top + height, clear.right}.within(clear);
  }
};

// Each thread keeps its sweep from band to band, so a band may be far lower than the disc.
void erode_by_cells(const Grid& grid, const Reaches& reach, const Bands& bands, const Work& work,
                    Grid& result) {
  const int workers = work.workers(bands.count());
  for (const std::int64_t step : {1, -1}) {
    std::vector<Sweep> sweeps(workers, Sweep(grid, reach, step));
    run_tasks(bands.count(), workers, step > 0 ? work.part(0, 0.5) : work.part(0.5, 1),
              [&](const Task& task) {
                const Box band = bands.at(task.index, step);
                for (std::int64_t i = 0; i < band.rows(); ++i) {
                  const std::int64_t r = step > 0 ? band.top + i : band.bottom - 1 - i;
                  Word* fits = result.row(r).data();
                  if (step > 0)
                    for_each_word(band.left, band.right, [&](std::int64_t w, Word mask) {
                      fits[w] = mask & grid.row(r)[w];
                    });
                  sweeps[task.worker].advance_to(r);
                  sweeps[task.worker].clear_near(r, fits);
                }
              });
  }
}

}  // namespace

Grid eroded(const Grid& grid, const Disc& disc, const Work& work, std::int64_t rows_per_task) {
  if (disc.radius == 0) return grid;
  Grid result(grid.rows(), grid.cols());
  const Box clear = clear_of_edges(grid, disc);
  if (clear.empty()) return result;
  Reaches reach(std::min(disc.reach_down(), grid.rows()) + 2);
  for (std::int64_t i = 0; i + 1 < std::ssize(reach); ++i) {
    reach[i] = std::clamp<std::int64_t>(disc.reach_across(i), 0, grid.cols());
  }
  const bool small = std::ssize(reach) <= most_rows_by_words;
  const std::int64_t usual =
      divide_up(4 * usual_band_height(grid.cols()), small ? std::ssize(reach) : 1);
  const Bands bands{clear, rows_per_task > 0 ? rows_per_task : usual};
  if (small) {
    run_tasks(bands.count(), work,
              [&](const Task& task) { erode_by_words(grid, reach, bands.at(task.index), result); });
  } else {
    erode_by_cells(grid, reach, bands, work, result);
  }
  return result;
}

}  // namespace bitgrid
