#include "draw/scale_bar.hpp"

#include <fmt/format.h>

#include <cmath>

#include "bitgrid/detail/units.hpp"
#include "draw/panels.hpp"

namespace bitgrid::draw {
namespace {

// The greatest of 1, 2 or 5 times a power of ten that is no more than `most`.
double round_length(double most) {
  const double power = std::pow(10, std::floor(std::log10(most)));
  return power * (most >= 5 * power ? 5 : (most >= 2 * power ? 2 : 1));
}

// In the metric unit that needs the fewest digits. A unit that is not known is left out.
std::string length_in_words(double length, const std::string& unit) {
  const std::optional<double> metres = io::units_in(unit, "m");
  if (!metres) return fmt::format("{:g}", length);
  const double own = std::log10(*metres);
  const double thousands = std::pow(1000, std::floor((std::log10(length) + own) / 3 + 1e-9));
  const std::optional<std::string> better = io::unit_of_length(thousands);
  if (better && std::abs(own - std::round(own)) < 1e-9)
    return fmt::format("{:g} {}", length * *metres / thousands, *better);
  return fmt::format("{:g} {}", length, io::unit_of_length(*metres).value_or(""));
}

}  // namespace

void add_scale_bar(Canvas& canvas, const GridView& grid) {
  const Transform* world = grid.transform();
  if (world == nullptr || world->degrees || grid.cols() == 0) return;
  const std::optional<Panels> panels = Panels::of(grid);
  const double pixels =
      panels ? static_cast<double>(panels->corner_of(panels->views()[0], {0, 0, grid.cols()}).col *
                                   canvas.zoom)
             : static_cast<double>(grid.cols()) * canvas.pixels_per_cell();
  const double width = static_cast<double>(grid.cols()) * world->cell_width();
  const int scale = std::min(canvas.width(), 2 * canvas.height()) < 600 ? 1 : 2;
  const double margin = 8.0 * scale;
  if (!std::isnormal(width) || pixels < 8 * margin ||
      static_cast<double>(canvas.height()) < 4 * margin)
    return;

  const double length = round_length(width / 5);
  const double bar = std::round(length / width * pixels);
  const std::string words = length_in_words(length, world->unit);
  const double half =
      std::max(bar, static_cast<double>(words.size()) * Caption::letter_width * scale) / 2;
  const Point from{std::round(margin + half - bar / 2),
                   static_cast<double>(canvas.height()) - margin};
  const Point to{from.x + bar, from.y + 3 * scale};
  canvas.blocks.push_back({{from.x - 1, from.y - 1}, {to.x + 1, to.y + 1}, ink});
  canvas.blocks.push_back({from, to, paper});
  canvas.captions.push_back({{margin + half, from.y - margin}, words, scale, true});
}

}  // namespace bitgrid::draw
