// A distance transform, one axis after another. Its parabolas stand on the faces between cells,
// since those are the nearest points.
#include "morphology/clearance.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>

#include "grid/bits.hpp"
#include "morphology/parabolas.hpp"
#include "simd/pack.hpp"

namespace bitgrid {
namespace {

// Lowers the squares in lines along one axis.
class Envelope {
 public:
  Envelope(double cell_size, bool first_is_walled, bool last_is_walled)
      : parabolas_(cell_size), walled_{first_is_walled, last_is_walled} {}

  // Closed cells hold 0, and nothing beyond one can be nearer, so each run is taken alone.
  void lower(std::span<double> line) {
    for (std::size_t start = 0, stop = 0; start < line.size(); start = ++stop) {
      while (stop < line.size() && line[stop] > 0) ++stop;
      if (stop == start) continue;
      lower_run(line.subspan(start, stop - start), start > 0 || walled_[0] ? 0 : endless,
                stop < line.size() || walled_[1] ? 0 : endless);
    }
  }

  // The same for lines that lie side by side, with `stride` from one of their cells to the next.
  void lower_across(double* first, std::int64_t lines, std::int64_t length, std::int64_t stride) {
    constexpr std::int64_t group = 16;
    gathered_.resize(group * length);
    for (std::int64_t left = 0; left < lines; left += group) {
      const std::int64_t width = std::min(group, lines - left);
      for (std::int64_t i = 0; i < length; ++i) {
        for (std::int64_t k = 0; k < width; ++k)
          gathered_[k * length + i] = first[i * stride + left + k];
      }
      for (std::int64_t k = 0; k < width; ++k) lower(std::span(&gathered_[k * length], length));
      for (std::int64_t i = 0; i < length; ++i) {
        for (std::int64_t k = 0; k < width; ++k)
          first[i * stride + left + k] = gathered_[k * length + i];
      }
    }
  }

 private:
  void lower_run(std::span<double> run, double before, double after) {
    parabolas_.clear();
    parabolas_.add(0, before);
    for (std::size_t i = 1; i < run.size(); ++i)
      parabolas_.add(static_cast<double>(i), std::min(run[i - 1], run[i]));
    parabolas_.add(static_cast<double>(run.size()), after);
    for (std::size_t i = 0; i < run.size(); ++i)
      run[i] = std::min(run[i], parabolas_.lowest_at(static_cast<double>(i) + 0.5));
  }

  Parabolas parabolas_;
  std::array<bool, 2> walled_;
  std::vector<double> gathered_;
};

}  // namespace

Clearance::Clearance(const Grid& open, const detail::Extent& extent, const Disc& ball,
                     const Work& work)
    : extent_(extent), squares_(extent.cells()) {
  if (extent.cells() == 0) return;
  const auto along = [&](double cell_size, Side first, Side last) {
    return Envelope(cell_size, ball.walled[static_cast<int>(first)],
                    ball.walled[static_cast<int>(last)]);
  };
  const std::int64_t cols = extent.cols;
  const auto lower_rows = [&](std::int64_t top, std::int64_t bottom) {
    Envelope across = along(ball.cell_width, Side::left, Side::right);
    for (std::int64_t r = top; r < bottom; ++r) {
      const std::span<double> row(&squares_[r * cols], cols);
      for_each_run(open.row(r).data(), cols, [&](std::int64_t start, std::int64_t stop) {
        std::fill(row.begin() + start, row.begin() + stop, endless);
      });
      across.lower(row);
    }
  };
  const auto lower_columns = [&](std::int64_t first, std::int64_t count) {
    along(ball.cell_height, Side::top, Side::bottom)
        .lower_across(&squares_[first], count, extent.rows, cols);
  };
  if (!extent.is_volume) {
    constexpr std::int64_t lines = 64;
    run_tasks(divide_up(extent.rows, lines), work.part(0, 0.4), [&](const Task& task) {
      lower_rows(task.index * lines, std::min((task.index + 1) * lines, extent.rows));
    });
    run_tasks(divide_up(cols, lines), work.part(0.4, 1), [&](const Task& task) {
      lower_columns(task.index * lines, std::min(lines, cols - task.index * lines));
    });
    return;
  }
  run_tasks(extent.planes, work.part(0, 0.6), [&](const Task& task) {
    lower_rows(task.index * extent.rows, (task.index + 1) * extent.rows);
    lower_columns(task.index * extent.rows * cols, cols);
  });
  run_tasks(extent.rows, work.part(0.6, 1), [&](const Task& task) {
    along(ball.cell_depth, Side::front, Side::back)
        .lower_across(&squares_[task.index * cols], cols, extent.planes, extent.rows * cols);
  });
}

Grid Clearance::fitting(double radius, const Work& work) const {
  const double room = radius * (1 - radius_tolerance);
  const double least = std::max(room * room, std::numeric_limits<double>::denorm_min());
  Grid fits(extent_.stacked_rows(), extent_.cols);
  run_tasks(extent_.cells() == 0 ? 0 : extent_.planes, work, [&](const Task& task) {
    for (std::int64_t r = task.index * extent_.rows; r < (task.index + 1) * extent_.rows; ++r) {
      simd::pack_range(ValueType::float64, &squares_[r * extent_.cols], extent_.cols, &least,
                       &endless, fits.row(r).data());
    }
  });
  return fits;
}

std::vector<double> Clearance::radii(const Work& work) const {
  std::unordered_set<double> squares;
  Pulse pulse(work, static_cast<double>(squares_.size()));
  double last = 0;
  for (const double square : squares_) {
    if (square > 0 && square != last) squares.insert(last = square);
    pulse.step();
  }
  std::vector<double> radii;
  radii.reserve(squares.size());
  for (const double square : squares) radii.push_back(std::sqrt(square));
  std::ranges::sort(radii);
  return radii;
}

}  // namespace bitgrid
