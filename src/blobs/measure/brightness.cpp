#include "blobs/measure/brightness.hpp"

#include <cmath>

#include "grid/arrays.hpp"

namespace bitgrid {
namespace {

template <class T>
void add_exactly(Brightness& piece, const char* first, std::int64_t count) {
  std::int64_t sum = 0;
  std::uint64_t squares = 0;
  T low = load<T>(first);
  T high = low;
  for (std::int64_t i = 0; i < count; ++i) {
    const T value = load<T>(first + i * sizeof(T));
    sum += value;
    squares += static_cast<std::uint32_t>(value) * static_cast<std::uint32_t>(value);
    low = std::min(low, value);
    high = std::max(high, value);
  }
  piece.cells += count;
  piece.sum += static_cast<double>(sum);
  piece.squares += squares;
  piece.min = std::min<double>(piece.min, low);
  piece.max = std::max<double>(piece.max, high);
}

// Distances are taken from the run's first value, which is near enough to its mean to lose little.
template <class T>
Brightness brightness_of(const char* first, std::int64_t count) {
  // Whole numbers of 32 bits add up exactly.
  std::conditional_t<std::is_integral_v<T> && sizeof(T) == 4,
                     std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>, double>
      sum = 0;
  T low = load<T>(first);
  T high = low;
  const auto origin = static_cast<double>(low);
  double distances = 0;
  double squares = 0;
  bool has_nan = false;
  for (std::int64_t i = 0; i < count; ++i) {
    const T value = load<T>(first + i * sizeof(T));
    const double distance = static_cast<double>(value) - origin;
    sum += value;
    distances += distance;
    squares += distance * distance;
    low = std::min(low, value);
    high = std::max(high, value);
    if constexpr (std::is_floating_point_v<T>) has_nan |= std::isnan(value);
  }
  return {.cells = count,
          .sum = static_cast<double>(sum),
          .min = static_cast<double>(low),
          .max = static_cast<double>(high),
          .scatter = squares - distances * distances / static_cast<double>(count),
          .has_nan = has_nan};
}

}  // namespace

void Brightness::add(const Brightness& other) {
  if (cells > 0 && other.cells > 0) {
    const auto own = static_cast<double>(cells);
    const auto its = static_cast<double>(other.cells);
    const double apart = sum / own - other.sum / its;
    scatter += apart * apart * (own * its / (own + its));
  }
  scatter += other.scatter;
  squares += other.squares;
  cells += other.cells;
  sum += other.sum;
  min = std::min(min, other.min);
  max = std::max(max, other.max);
  has_nan = has_nan || other.has_nan;
}

double Brightness::deviation() const {
  const auto count = static_cast<double>(cells);
  if (!std::isfinite(sum)) return NAN;
  if (min == max) return 0;
  if (squares == 0) return std::sqrt(std::max(scatter, 0.0) / count);
  const Wide whole = static_cast<std::int64_t>(sum);
  return std::sqrt(to_double(cells * squares - whole * whole)) / count;
}

void sum_brightness(const simd::BandRuns& runs, const Band& image,
                    std::vector<Brightness>& pieces) {
  pieces.assign(runs.pieces, {});
  with_type(image.values.type, [&]<class T>(T) {
    for_each_run(runs, [&](std::int64_t r, std::size_t run) {
      const char* first = address_of(image.values, r, runs.start(run));
      const std::int64_t count = runs.stop(run) - runs.start(run);
      if constexpr (sizeof(T) <= 2) {
        add_exactly<T>(pieces[runs.piece[run]], first, count);
      } else {
        pieces[runs.piece[run]].add(brightness_of<T>(first, count));
      }
    });
  });
  if (image.valid == nullptr) return;
  for_each_run(runs, [&](std::int64_t r, std::size_t run) {
    const Word* valid = image.valid + r * words_for(image.values.cols);
    if (next_bit(valid, runs.start(run), runs.stop(run), false) < runs.stop(run))
      pieces[runs.piece[run]].add({.sum = NAN, .has_nan = true});
  });
}

}  // namespace bitgrid
