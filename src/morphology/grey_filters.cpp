#include "morphology/grey_filters.hpp"

#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <vector>

#include "grid/bits.hpp"

namespace bitgrid {
namespace {

// Lines side by side, so that the compiler makes vectors of the loops across them.
struct Lines {
  static constexpr std::int64_t most = 32;

  std::int64_t count = 0, length = 0;
  std::vector<float> cells{}, spare{};  // The first cell of each line, then the second, and so on.
};

// Calls visit(cell of the lines, the same in the picture), in an order that suits the cache.
template <class Visit>
void for_each_pair(Lines& lines, float* first, std::int64_t along, std::int64_t across,
                   const Visit& visit) {
  constexpr std::int64_t block = 16;
  const std::int64_t count = lines.count;
  float* cells = lines.cells.data();
  for (std::int64_t i = 0; across == 1 && i < lines.length; ++i) {
    const float* later = first + std::min(i + block, lines.length - 1) * along;
    __builtin_prefetch(later);
    __builtin_prefetch(later + count - 1);
    for (std::int64_t k = 0; k < count; ++k) visit(cells[i * count + k], first[i * along + k]);
  }
  for (std::int64_t start = 0; across != 1 && start < lines.length; start += block) {
    const std::int64_t stop = std::min(start + block, lines.length);
    for (std::int64_t k = 0; k < count; ++k) {
      for (std::int64_t i = start; i < stop; ++i)
        visit(cells[i * count + k], first[k * across + i]);
    }
  }
}

// Calls filter_for(cells along the axis, their side) for each axis, and then what that returns for
// each group of lines.
template <class FilterFor>
void filter_each_axis(Greys& greys, const Work& work, const FilterFor& filter_for) {
  const auto [planes, rows, cols, is_volume] = greys.extent;
  const std::array<std::int64_t, 3> lengths{planes, rows, cols};
  const std::array<std::int64_t, 3> strides{rows * cols, cols, 1};
  const std::array sides{greys.sides.plane, greys.sides.row, greys.sides.col};
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t length = lengths[axis];
    if (length < 2 || greys.values.empty()) continue;
    const auto filter = filter_for(length, sides[axis]);
    // The lines of a sheet are evenly spaced.
    const std::int64_t along = strides[axis];
    const std::int64_t across = along == 1 ? length : 1;
    const std::int64_t in_a_sheet = along == 1 ? greys.extent.cells() / length : along;
    const std::int64_t groups = divide_up(in_a_sheet, Lines::most);
    const std::int64_t tasks = greys.extent.cells() / (length * in_a_sheet) * groups;
    std::vector<Lines> workers(work.workers(std::min(tasks, greys.extent.cells() >> 16)));
    run_tasks(
        tasks, static_cast<int>(workers.size()), work.part(axis / 3.0, (axis + 1) / 3.0),
        [&](const Task& task) {
          const std::int64_t line = task.index % groups * Lines::most;
          float* first = &greys.values[task.index / groups * length * along + line * across];
          Lines& lines = workers[task.worker];
          lines.count = std::min(Lines::most, in_a_sheet - line);
          lines.length = length;
          lines.cells.resize(lines.count * length);
          for_each_pair(lines, first, along, across, [](float& own, float grey) { own = grey; });
          filter(lines);
          for_each_pair(lines, first, along, across, [](float own, float& grey) { grey = own; });
        });
  }
}

// Deriche's method: each half of the bell is the sum of two damped waves, and a wave's sum over the
// cells behind it follows from that of the cell before by one complex product.
class LineGaussian {
 public:
  LineGaussian(std::int64_t length, double sigma) {
    constexpr std::array<std::complex<double>, 2> rates{{{-1.783, 0.6318}, {-1.723, 1.997}}};
    for (int wave = 0; wave < 2; ++wave)
      turns_[wave] = std::exp(rates[wave] / std::max(sigma, 0.01));
    Lines ones{1, length, std::vector<float>(length, 1)};
    sum(ones);
    weights_ = std::move(ones.spare);
  }

  void operator()(Lines& lines) const {
    sum(lines);
    for (std::int64_t i = 0; i < lines.length; ++i) {
      for (std::int64_t k = i * lines.count; k < (i + 1) * lines.count; ++k)
        lines.cells[k] = lines.spare[k] / weights_[i];
    }
  }

 private:
  static constexpr std::array<std::complex<float>, 2> heights{
      {{1.68F, -3.735F}, {-0.6803F, 0.2598F}}};

  // Into the spare cells. Both halves take in the middle cell.
  void sum(Lines& lines) const {
    lines.spare.resize(lines.cells.size());
    std::ranges::transform(lines.cells, lines.spare.begin(),
                           [](float cell) { return -cell * (heights[0] + heights[1]).real(); });
    for (const bool forwards : {true, false}) add_half(lines, forwards);
  }

  void add_half(Lines& lines, bool forwards) const {
    constexpr float trace = 1e-25F;  // Keeps a fading wave from slow, subnormal numbers.
    std::array<std::array<float, Lines::most>, 2> reals{};
    std::array<std::array<float, Lines::most>, 2> imaginaries{};
    const std::array turns = turns_;
    for (std::int64_t i = 0; i < lines.length; ++i) {
      const std::int64_t first = (forwards ? i : lines.length - 1 - i) * lines.count;
      const float* cells = &lines.cells[first];
      float* sums = &lines.spare[first];
      for (std::int64_t k = 0; k < lines.count; ++k) {
        const float cell = cells[k] + trace;
        for (int wave = 0; wave < 2; ++wave) {
          const float real = reals[wave][k];
          const float imaginary = imaginaries[wave][k];
          reals[wave][k] = real * turns[wave].real() - imaginary * turns[wave].imag() + cell;
          imaginaries[wave][k] = real * turns[wave].imag() + imaginary * turns[wave].real();
          sums[k] +=
              reals[wave][k] * heights[wave].real() - imaginaries[wave][k] * heights[wave].imag();
        }
      }
    }
  }

  std::array<std::complex<float>, 2> turns_;
  std::vector<float> weights_;  // Of the part of the bell that lies within the line.
};

// Van Herk's method: in blocks as long as the window, each window is the end of one block and the
// start of the next.
void take_least(Lines& lines, std::int64_t reach) {
  const std::int64_t count = lines.count;
  const std::int64_t block = 2 * reach + 1;
  const auto least = [count](const float* one, const float* other, float* out) {
    for (std::int64_t k = 0; k < count; ++k) out[k] = std::min(one[k], other[k]);
  };
  lines.spare.resize(2 * lines.cells.size());
  const auto cell = [&](std::int64_t i) { return &lines.cells[i * count]; };
  const auto from_start = [&](std::int64_t i) { return &lines.spare[i * count]; };
  const auto to_end = [&](std::int64_t i) { return &lines.spare[(lines.length + i) * count]; };
  for (std::int64_t start = 0; start < lines.length; start += block) {
    const std::int64_t last = std::min(start + block, lines.length) - 1;
    for (std::int64_t i = start; i <= last; ++i)
      least(cell(i), i == start ? cell(i) : from_start(i - 1), from_start(i));
    for (std::int64_t i = last; i >= start; --i)
      least(cell(i), i == last ? cell(i) : to_end(i + 1), to_end(i));
  }
  const std::int64_t last_block = (lines.length - 1) / block * block;
  for (std::int64_t i = 0; i < lines.length; ++i) {
    const float* right = from_start(std::min(i + reach, lines.length - 1));
    const float* left = i <= reach ? right : to_end(i - reach);
    least(left, i - reach >= last_block ? left : right, cell(i));
  }
}

// Gives nodata a number while it lives.
class StandIn {
 public:
  StandIn(Greys& greys, float number) : greys_(greys) {
    for (std::size_t i = 0; i < greys.values.size(); ++i) {
      if (!std::isnan(greys.values[i])) continue;
      nodata_.resize(greys.values.size());
      nodata_[i] = true;
      greys.values[i] = number;
    }
  }
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn() {
    for (std::size_t i = 0; i < nodata_.size(); ++i) {
      if (nodata_[i]) greys_.values[i] = NAN;
    }
  }

  /// Empty if there is none.
  [[nodiscard]] const std::vector<bool>& nodata() const { return nodata_; }

 private:
  Greys& greys_;
  std::vector<bool> nodata_;
};

// The same, as if each line went on falling past an end that it falls towards. Of two slopes before
// the end the gentler counts, so that a step is not taken for one.
void take_least_past_ends(Lines& lines, std::int64_t reach) {
  const std::int64_t apart = std::min(reach, lines.length - 1) / 2;
  const auto cell = [&](int end, std::int64_t inwards, std::int64_t line) -> float& {
    return lines.cells[(end == 0 ? inwards : lines.length - 1 - inwards) * lines.count + line];
  };
  std::array<std::array<float, Lines::most>, 2> lasts{};
  std::array<std::array<float, Lines::most>, 2> falls{};
  for (int end = 0; end < 2 && apart > 0; ++end) {
    for (std::int64_t k = 0; k < lines.count; ++k) {
      lasts[end][k] = cell(end, 0, k);
      const float fall = std::min(cell(end, apart, k) - cell(end, 0, k),
                                  cell(end, 2 * apart, k) - cell(end, apart, k));
      if (std::isfinite(fall)) falls[end][k] = fall / static_cast<float>(apart);
    }
  }
  take_least(lines, reach);
  for (int end = 0; end < 2; ++end) {
    for (std::int64_t i = 0; i < reach; ++i) {
      for (std::int64_t k = 0; k < lines.count; ++k) {
        if (falls[end][k] <= 0) continue;
        float& least = cell(end, i, k);
        least = std::min(least, lasts[end][k] - falls[end][k] * static_cast<float>(reach - i));
      }
    }
  }
}

void erode_by_box(Greys& greys, double radius, void (*erode)(Lines&, std::int64_t),
                  const Work& work) {
  const StandIn stand_in(greys, std::numeric_limits<float>::infinity());
  filter_each_axis(greys, work, [&](std::int64_t length, double side) {
    const std::int64_t reach = std::llround(std::min(radius / side, static_cast<double>(length)));
    return [erode, reach](Lines& lines) { erode(lines, reach); };
  });
}

}  // namespace

void smooth(Greys& greys, double sigma, const Work& work) {
  const auto gaussian = [&](std::int64_t length, double side) {
    return LineGaussian(length, sigma / side);
  };
  const StandIn stand_in(greys, 0);
  const std::vector<bool>& nodata = stand_in.nodata();
  filter_each_axis(greys, work.part(0, nodata.empty() ? 1 : 0.5), gaussian);
  if (nodata.empty()) return;
  Greys weights{greys.extent, greys.sides, Buffer<float>(nodata.size())};
  for (std::size_t i = 0; i < nodata.size(); ++i) weights.values[i] = nodata[i] ? 0 : 1;
  filter_each_axis(weights, work.part(0.5, 1), gaussian);
  for (std::size_t i = 0; i < nodata.size(); ++i) greys.values[i] /= weights.values[i];
}

void open_by_box(Greys& greys, double radius, const Work& work) {
  erode_by_box(greys, radius, take_least, work.part(0, 0.5));
  greys.negate();
  erode_by_box(greys, radius, take_least_past_ends, work.part(0.5, 1));
  greys.negate();
}

}  // namespace bitgrid
