#include <array>
#include <complex>

#include "morphology/grey_lines.hpp"

namespace bitgrid {
namespace {

// Deriche's method: each half of the bell is the sum of two damped waves, and a wave's sum over the
// cells behind it follows from that of the cell before by one complex product.
class LineGaussian {
 public:
  LineGaussian(std::int64_t length, double sigma) {
    constexpr std::array<std::complex<double>, 2> rates{{{-1.783, 0.6318}, {-1.723, 1.997}}};
    for (int wave = 0; wave < 2; ++wave)
      turns_[wave] = std::exp(rates[wave] / std::max(sigma, 0.01));
    GreyLines ones{1, length, std::vector<float>(length, 1)};
    sum(ones);
    weights_ = std::move(ones.spare);
  }

  void operator()(GreyLines& lines) const {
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
  void sum(GreyLines& lines) const {
    lines.spare.resize(lines.cells.size());
    std::ranges::transform(lines.cells, lines.spare.begin(),
                           [](float cell) { return -cell * (heights[0] + heights[1]).real(); });
    for (const bool forwards : {true, false}) add_half(lines, forwards);
  }

  void add_half(GreyLines& lines, bool forwards) const {
    constexpr float trace = 1e-25F;  // Keeps a fading wave from slow, subnormal numbers.
    std::array<std::array<float, GreyLines::most>, 2> reals{};
    std::array<std::array<float, GreyLines::most>, 2> imaginaries{};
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

void smooth_within_range(Greys& greys, double sigma, const Work& work) {
  const Greys given = greys;
  Greys bound = greys;
  smooth(greys, sigma, work.part(0, 0.4));
  // The second round is upside down, and turns the greys back.
  for (const double done : {0.4, 0.7}) {
    filter_within(bound, 4 * sigma, take_least, work.part(done, done + 0.3));
    for (std::size_t i = 0; i < greys.values.size(); ++i) {
      const float least = bound.values[i];
      greys.values[i] = -(greys.values[i] >= least ? greys.values[i] : least);
      bound.values[i] = -given.values[i];
    }
  }
}

}  // namespace bitgrid
