#include "formats/geo/lonlat.hpp"

#include <cmath>
#include <numbers>

#include "bitgrid/detail/input_file.hpp"
#include "bitgrid/detail/text.hpp"
#include "formats/geo/keys.hpp"
#include "formats/geo/libraries.hpp"

namespace bitgrid::io {
namespace {

// How far `middle` lies beside the line between the other two, as a share of that line's length.
double bend_of(WorldPoint from, WorldPoint middle, WorldPoint to) {
  const double squeeze = std::cos(middle.y * std::numbers::pi / 180);
  const WorldPoint line{(to.x - from.x) * squeeze, to.y - from.y};
  const WorldPoint half{(middle.x - from.x) * squeeze, middle.y - from.y};
  return std::abs(line.x * half.y - line.y * half.x) / (line.x * line.x + line.y * line.y);
}

}  // namespace

LonLat::LonLat(Transform place, Cell size, std::string file, Shape shape)
    : place_(std::move(place)), file_(std::move(file)), is_line_(shape == Shape::line) {
  Transform unused;
  const Proj::Object system =
      place_.geo_tags ? system_from_keys(proj_, *place_.geo_tags, unused) : nullptr;
  if (!system && place_.degrees) return;
  if (!system) refuse("it has a place, but no coordinate system that PROJ knows");
  const Proj::Object target = proj_.system_from("EPSG:4326");
  const Proj::Object way(
      target ? proj_create_crs_to_crs_from_pj(proj_, system.get(), target.get(), nullptr, nullptr)
             : nullptr);
  if (way) conversion_.reset(proj_normalize_for_visualization(proj_, way.get()));
  if (!conversion_)
    refuse(fmt::format("PROJ knows no way there from {}", printable(place_.internal.name)));
  cell_metres_ =
      std::max(place_.cell_width(), place_.cell_height()) * proj_.unit_of(system.get()).size;
  const double centre = converted(place_.to_world(static_cast<double>(size.row) / 2,
                                                  static_cast<double>(size.col) / 2))
                            .x;
  if (std::isfinite(centre)) centre_ = centre;
}

WorldPoint LonLat::converted(WorldPoint point) const {
  if (!conversion_) return point;
  const PJ_COORD angles =
      proj_trans(conversion_.get(), PJ_FWD, proj_coord(point.x, point.y, 0, HUGE_VAL));
  return {angles.xy.x, angles.xy.y};
}

void LonLat::refuse(const std::string& cause) const {
  const Message message{
      fmt::format("{} cannot be written in longitude and latitude: {}; for {} in cells, drop its "
                  "place with ",
                  is_line_ ? "a path" : "its outlines", cause,
                  is_line_ ? "a table, name it .csv, or for a line" : "outlines"),
      Option{"cell_size", std::int64_t{1}}};
  throw InvalidArgument(message.about(file_));
}

// Of the longitudes that are whole turns apart, it takes that nearest to `near`.
WorldPoint LonLat::corner_at(Corner corner, double near) const {
  const auto [a, b, c, d, e, f] = place_.coefficients;
  const auto [row, col] = corner;
  WorldPoint point{a * col + b * row + c, d * col + e * row + f};
  if (place_.degrees) {
    near = point.x * place_.internal.degrees_per_unit;
    // The cells of a global grid may be centred on the poles.
    const double pole = 90 / place_.internal.degrees_per_unit;
    if (std::abs(point.y) < pole + place_.cell_height()) point.y = std::clamp(point.y, -pole, pole);
  }
  point = converted(point);
  if (!std::isfinite(point.x) || !(std::abs(point.y) <= 90 + 1e-9))
    refuse(fmt::format("the {} of the cell at {},{} is not on the globe",
                       is_line_ ? "centre" : "corner", std::floor(row), std::floor(col)));
  return {point.x + 360 * std::round((near - point.x) / 360), point.y};
}

// The ring ends at `from`, and will end at `to`.
void LonLat::add_side(Corner from, Corner to, std::vector<WorldPoint>& ring) const {
  // Short of the last degrees before a pole, a side of n cells bends by n² cell_metres / 5e6 cells.
  constexpr double surely_straight = 5e4;
  constexpr double most_metres = 2e6;
  const double length = std::abs(to.row - from.row) + std::abs(to.col - from.col);
  const WorldPoint start = ring.back();
  const WorldPoint end = corner_at(to, start.x);
  if (length > 1 && !place_.degrees &&
      (length * length * cell_metres_ > surely_straight || std::abs(start.y) > 88)) {
    Corner middle{(from.row + to.row) / 2, (from.col + to.col) / 2};
    if (!is_line_) middle = {std::floor(middle.row), std::floor(middle.col)};
    if (length * cell_metres_ > most_metres ||
        bend_of(start, corner_at(middle, start.x), end) * length > 0.05) {
      add_side(from, middle, ring);
      return add_side(middle, to, ring);
    }
  }
  ring.push_back(end);
}

double LonLat::convert(std::span<const Cell> corners, std::optional<double> near,
                       std::vector<WorldPoint>& ring) const {
  const auto corner = [&](std::size_t i) {
    const double inward = is_line_ ? 0.5 : 0;
    return Corner{static_cast<double>(corners[i].row) + inward,
                  static_cast<double>(corners[i].col) + inward};
  };
  ring.assign(1, corner_at(corner(0), 0));
  for (std::size_t i = 1; i < corners.size(); ++i) add_side(corner(i - 1), corner(i), ring);
  if (!is_line_ && std::abs(ring.back().x - ring.front().x) > 180) {
    refuse(fmt::format("the outline at {},{} goes round a pole", corners.front().row,
                       corners.front().col));
  }
  const auto [west, east] = std::ranges::minmax(ring, {}, &WorldPoint::x);
  const double middle = (west.x + east.x) / 2;
  if (place_.degrees) return middle;
  const double shift = 360 * std::nearbyint((near.value_or(centre_) - middle) / 360);
  for (WorldPoint& point : ring) point.x += shift;
  return middle + shift;
}

}  // namespace bitgrid::io
