#include <array>

#include "morphology/grey_lines.hpp"

namespace bitgrid {
namespace {

// Within its reach of the end of a line's data, an opening is flat. This lets it go on rising under
// the cells there, but at most three times as fast as it has just been, which leaves the objects.
void follow_rising_ends(GreyLines& opened, std::span<const float> cells, std::int64_t reach,
                        std::int64_t way) {
  const std::int64_t count = opened.count;
  const auto at = [&](std::int64_t i) { return (way > 0 ? i : opened.length - 1 - i) * count; };
  std::vector<float>& least_to_end = opened.spare;
  std::array<float, GreyLines::most> least{};
  least.fill(no_grey);
  for (std::int64_t i = opened.length; i-- > 0;) {
    const float* own = &cells[at(i)];
    float* out = &least_to_end[at(i)];
    for (std::int64_t k = 0; k < count; ++k)
      out[k] = least[k] = own[k] == no_grey ? no_grey : std::min(own[k], least[k]);
  }
  for (std::int64_t i = 2; i < opened.length && reach > 0; ++i) {
    const std::int64_t apart = std::min(reach, i - 1);
    const float steeper = 3 / static_cast<float>(apart);
    const float* earlier = &opened.cells[at(i - 1 - apart)];
    const float* before = &opened.cells[at(i - 1)];
    const float* most = &least_to_end[at(i)];
    float* own = &opened.cells[at(i)];
    for (std::int64_t k = 0; k < count; ++k) {
      const float risen = before[k] + (before[k] - earlier[k]) * steeper;
      own[k] = risen < no_grey ? std::max(own[k], std::min(most[k], risen)) : own[k];
    }
  }
}

// Opens the kept cells into the others.
void open_kept(GreyLines& lines, std::int64_t reach) {
  lines.cells = lines.kept;
  for (int pass = 0; pass < 2; ++pass) {
    take_least(lines, reach);
    std::ranges::transform(
        lines.cells, lines.kept, lines.cells.begin(),
        [](float least, float own) { return own == no_grey ? no_grey : -least; });
  }
  for (const std::int64_t way : {1, -1}) follow_rising_ends(lines, lines.kept, reach, way);
}

// For each line, the parabola that fits it best, without its level; or none if that fits badly, as
// it does the edge of a shadow or a margin.
class Trends {
 public:
  Trends(const GreyLines& lines, std::int64_t step) : length_(lines.length) {
    for (std::int64_t k = 0; k < lines.count; ++k) fit(lines, k, step);
  }

  [[nodiscard]] bool empty() const {
    constexpr std::array<float, GreyLines::most> zeros{};
    return slopes_ == zeros && bends_ == zeros;
  }

  void add_to(std::vector<float>& cells, float times) const {
    const std::int64_t count = std::ssize(cells) / length_;
    for (std::int64_t i = 0; i < length_; ++i) {
      const auto x = static_cast<float>(place_of(i));
      float* own = &cells[i * count];
      for (std::int64_t k = 0; k < count; ++k) own[k] += times * x * (slopes_[k] + x * bends_[k]);
    }
  }

 private:
  [[nodiscard]] double place_of(std::int64_t cell) const {
    return static_cast<double>(2 * cell + 1 - length_) / static_cast<double>(length_);
  }

  void fit(const GreyLines& lines, std::int64_t line, std::int64_t step) {
    constexpr double least_share_explained = 0.85;  // Of a step, a parabola explains about 0.75.
    std::array<double, 5> powers{};                 // Sums of the powers of the place,
    std::array<double, 3> weighed{};                // and of those times the cell.
    double squares = 0;
    for (std::int64_t i = 0; i < length_; i += step) {
      const double cell = lines.cells[i * lines.count + line];
      if (cell == no_grey) continue;
      squares += cell * cell;
      double power = 1;
      for (std::size_t n = 0; n < powers.size(); ++n, power *= place_of(i)) {
        powers[n] += power;
        if (n < weighed.size()) weighed[n] += power * cell;
      }
    }
    if (powers[0] < 8) return;
    const auto spread = [&](int a, int b) {
      return powers[a + b] - powers[a] * powers[b] / powers[0];
    };
    const auto with_cells = [&](int a) { return weighed[a] - powers[a] * weighed[0] / powers[0]; };
    const double determinant = spread(1, 1) * spread(2, 2) - spread(1, 2) * spread(1, 2);
    // Data in a sliver of the line gives a parabola too steep for floats.
    if (determinant < 1e-9 * powers[0] * powers[0]) return;
    const double slope =
        (with_cells(1) * spread(2, 2) - with_cells(2) * spread(1, 2)) / determinant;
    const double bend = (with_cells(2) * spread(1, 1) - with_cells(1) * spread(1, 2)) / determinant;
    const double explained = slope * with_cells(1) + bend * with_cells(2);
    if (explained <= least_share_explained * (squares - weighed[0] * weighed[0] / powers[0]))
      return;
    slopes_[line] = static_cast<float>(slope);
    bends_[line] = static_cast<float>(bend);
  }

  std::int64_t length_;
  std::array<float, GreyLines::most> slopes_{}, bends_{};
};

// An opening cuts the top off a hill, and climbs into an object on a slope. So a first one only
// finds the trend of the light, and the second is of what is left without that.
void open_lines(GreyLines& lines, std::int64_t reach) {
  lines.kept.swap(lines.cells);
  open_kept(lines, reach);
  const Trends trends(lines, std::max<std::int64_t>(reach / 4, 1));
  if (trends.empty()) return;
  trends.add_to(lines.kept, -1);
  open_kept(lines, reach);
  trends.add_to(lines.cells, 1);
}

}  // namespace

void open_along_axes(Greys& greys, double radius, const Work& work) {
  filter_within(greys, radius, open_lines, work);
}

}  // namespace bitgrid
