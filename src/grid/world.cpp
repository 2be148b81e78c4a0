#include "bitgrid/world.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "bitgrid/error.hpp"
#include "grid/cell_sides.hpp"

namespace bitgrid {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

// Square metres of the ellipsoid between two latitudes, for each radian of longitude.
// The integral is taken by Gauss's rule: its closed form would lose digits on a thin zone.
double zone_area(double from, double to, const detail::CoordinateSystem& system) {
  const double e2 = system.flattening * (2 - system.flattening);
  constexpr double pole = std::numbers::pi / 2;
  from = std::clamp(from * radians_per_degree, -pole, pole);
  to = std::clamp(to * radians_per_degree, -pole, pole);
  const int steps = 1 + static_cast<int>(std::abs(to - from) * 20);
  const double half = (to - from) / steps / 2;
  const auto density = [e2](double latitude) {
    const double w = 1 - e2 * std::sin(latitude) * std::sin(latitude);
    return std::cos(latitude) / (w * w);
  };
  double sum = 0;
  for (int i = 0; i < steps; ++i) {
    const double middle = from + (2 * i + 1) * half;
    const double offset = half * std::sqrt(0.6);
    sum += 8 * density(middle) + 5 * (density(middle - offset) + density(middle + offset));
  }
  return system.semi_major * system.semi_major * (1 - e2) * std::abs(half) * sum / 9;
}

// A point that is on a cell's boundary, but for rounding, belongs to the cell that starts there.
std::int64_t index_at(double position) {
  constexpr double far = 1e18;
  const double nearest = std::round(position);
  const bool on_boundary = std::abs(position - nearest) <= 1e-9 * std::max(1.0, std::abs(nearest));
  return static_cast<std::int64_t>(
      std::clamp(on_boundary ? nearest : std::floor(position), -far, far));
}

}  // namespace

Transform Transform::of_cell_size(double size) {
  if (!(size > 0) || !std::isfinite(size)) {
    throw InvalidArgument(
        {detail::Option{"cell_size"}, fmt::format(" is {}; it must be above zero", size)});
  }
  return {.coefficients = {size, 0, 0, 0, size, 0}};
}

double Transform::cell_width() const { return std::hypot(coefficients[0], coefficients[3]); }
double Transform::cell_height() const { return std::hypot(coefficients[1], coefficients[4]); }

double Transform::cell_area(std::int64_t row) const {
  const auto [a, b, c, d, e, f] = coefficients;
  if (!degrees) return std::abs(a * e - b * d);
  if (d != 0)
    throw InvalidArgument("a raster in degrees that is rotated has no areas; resample it");
  const double top = f + e * static_cast<double>(row);
  const double scale = internal.degrees_per_unit;
  return zone_area(top * scale, (top + e) * scale, internal) * std::abs(a * scale) *
         radians_per_degree;
}

// By the ellipsoid's two radii of curvature there.
CellSides CellSides::at_row(const Transform* world, double row) {
  if (world == nullptr || !world->degrees) return of(world);
  const detail::CoordinateSystem& system = world->internal;
  const double radians = system.degrees_per_unit * radians_per_degree;
  const double latitude = world->to_world(row, 0).y * radians;
  const double e2 = system.flattening * (2 - system.flattening);
  const double w = 1 - e2 * std::sin(latitude) * std::sin(latitude);
  const double normal = system.semi_major / std::sqrt(w);
  const double height = normal * (1 - e2) / w * world->cell_height() * radians;
  return {height, height, normal * std::abs(std::cos(latitude)) * world->cell_width() * radians};
}

WorldPoint Transform::to_world(double row, double col) const {
  const auto [a, b, c, d, e, f] = coefficients;
  return {a * (col + 0.5) + b * (row + 0.5) + c, d * (col + 0.5) + e * (row + 0.5) + f};
}

Cell Transform::to_cell(WorldPoint point) const {
  const auto [a, b, c, d, e, f] = coefficients;
  const double determinant = a * e - b * d;
  const double row = (a * (point.y - f) - d * (point.x - c)) / determinant;
  const double col = (e * (point.x - c) - b * (point.y - f)) / determinant;
  if (!std::isfinite(row) || !std::isfinite(col)) {
    throw InvalidArgument(fmt::format("the world point {},{} is in no cell", point.x, point.y));
  }
  // Where y grows upwards, as on maps, a cell starts at its lower edge.
  return {determinant < 0 ? -1 - index_at(-row) : index_at(row), index_at(col)};
}

}  // namespace bitgrid
