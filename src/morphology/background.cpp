#include "morphology/background.hpp"

#include <cmath>
#include <vector>

namespace bitgrid {
namespace {

// The mean of term(index), over the cells where that is a number.
template <class Term>
double mean_of(const Greys& greys, const Term& term) {
  double sum = 0;
  double cells = 0;
  for (std::size_t i = 0; i < greys.values.size(); ++i) {
    const double one = term(i);
    if (std::isnan(one)) continue;
    sum += one;
    ++cells;
  }
  return sum / cells;
}

// What smoothing takes away.
Greys detail_in(const Greys& greys, double sigma, const Work& work) {
  Greys detail = greys;
  smooth(detail, sigma, work);
  for (std::size_t i = 0; i < greys.values.size(); ++i)
    detail.values[i] = greys.values[i] - detail.values[i];
  return detail;
}

double spread_of(const Greys& detail) {
  return std::sqrt(
      mean_of(detail, [&](std::size_t i) { return double{detail.values[i]} * detail.values[i]; }));
}

// A few hot or dead pixels count for no more than five times the strongest of the rest.
double skewness_of(Greys detail) {
  std::vector<float> sizes;
  sizes.reserve(detail.values.size());
  for (const float value : detail.values) {
    if (!std::isnan(value)) sizes.push_back(std::abs(value));
  }
  const auto strongest = sizes.begin() + std::ssize(sizes) / 2000;
  std::ranges::nth_element(sizes, strongest, std::greater<>());
  for (float& value : detail.values) value = std::clamp(value, -5 * *strongest, 5 * *strongest);
  const double spread = spread_of(detail);
  return mean_of(detail, [&](std::size_t i) {
    const double value = detail.values[i] / spread;
    return value * value * value;
  });
}

Greys ground_of(Greys greys, bool is_dark, double radius, const Work& work) {
  if (!is_dark) greys.negate();
  open_along_axes(greys, radius, work);
  if (!is_dark) greys.negate();
  return greys;
}

}  // namespace

// Objects are usually the few cells that differ much from those round them. Where they are about as
// many as the others, the ground is that which varies more slowly. If both do, it matters little,
// and a light ground is the better guess, since dividing by it also evens out the contrast.
bool has_dark_ground(const Greys& greys, double radius, bool is_likely_paper, const Work& work) {
  constexpr double skewness_of_few_light = 0.5;  // That of 38% light cells.
  constexpr double skewness_of_few_dark = -1;    // That of 28% dark cells.
  constexpr double least_share_of_contrast = 0.015;
  const double skewness = skewness_of(detail_in(greys, radius / 2, work.part(0, 0.2)));
  if (skewness > skewness_of_few_light || skewness < skewness_of_few_dark) return skewness > 0;
  if (is_likely_paper) return false;
  const auto level_and_spread = [&](bool is_dark, const Work& share) {
    const Greys ground = ground_of(greys, is_dark, radius, share.part(0, 0.5));
    return std::pair(mean_of(ground, [&](std::size_t i) { return ground.values[i]; }),
                     spread_of(detail_in(ground, radius / 4, share.part(0.5, 1))));
  };
  const auto [dark, of_dark] = level_and_spread(true, work.part(0.2, 0.6));
  const auto [light, of_light] = level_and_spread(false, work.part(0.6, 1));
  return of_light - of_dark > least_share_of_contrast * (light - dark);
}

double take_off_ground(Greys& greys, bool is_dark, double radius, const Work& work) {
  const Greys ground = ground_of(greys, is_dark, radius, work);
  const double level =
      is_dark ? 0 : mean_of(ground, [&](std::size_t i) { return ground.values[i]; });
  // Dark objects take away a share of the light, which numbers below zero cannot be.
  const bool in_shares =
      level > 0 && std::ranges::none_of(greys.values, [](float value) { return value < 0; });
  const auto usual = static_cast<float>(level);
  const float dimmest = usual / 4;  // Dividing by less would make objects of noise.
  for (std::size_t i = 0; i < greys.values.size(); ++i) {
    const float gain = in_shares ? usual / std::max(ground.values[i], dimmest) : 1;
    greys.values[i] = std::abs(greys.values[i] - ground.values[i]) * gain;
  }
  return level;
}

void even_out_objects(Greys& greys, double threshold, double radius, const Work& work) {
  // Where objects cover less than about this, the average one stands in for them.
  constexpr double least_cover = 0.01;
  const double usual = mean_of(
      greys, [&](std::size_t i) { return greys.values[i] > threshold ? greys.values[i] : NAN; });
  if (!(usual > 0)) return;
  Greys cover = greys;
  Greys sums = greys;
  for (std::size_t i = 0; i < greys.values.size(); ++i) {
    if (greys.values[i] > threshold) cover.values[i] = 1;
    if (greys.values[i] <= threshold) cover.values[i] = sums.values[i] = 0;
  }
  smooth(cover, radius / 4, work.part(0, 0.5));
  smooth(sums, radius / 4, work.part(0.5, 1));
  for (std::size_t i = 0; i < greys.values.size(); ++i) {
    const double nearby = (sums.values[i] + least_cover * usual) / (cover.values[i] + least_cover);
    greys.values[i] *=
        static_cast<float>(usual / std::max({nearby, threshold, least_cover * usual}));
  }
}

}  // namespace bitgrid
