#include "blobs/measure/solid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace bitgrid {
namespace {

struct Ray {
  double x, y, z;

  Ray operator+(Ray b) const { return {x + b.x, y + b.y, z + b.z}; }
  Ray operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  [[nodiscard]] double dot(Ray b) const { return x * b.x + y * b.y + z * b.z; }
  [[nodiscard]] Ray cross(Ray b) const {
    return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
  }
  [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
  [[nodiscard]] Ray unit() const { return *this * (1 / length()); }
};

// The part of a polygon on the sphere that is nearer to `own` than to `other`.
std::vector<Ray> nearer_part(const std::vector<Ray>& polygon, Ray own, Ray other) {
  const Ray normal = own + other * -1;
  std::vector<Ray> part;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Ray a = polygon[i];
    const Ray b = polygon[(i + 1) % polygon.size()];
    if (normal.dot(a) >= 0) part.push_back(a);
    if ((normal.dot(a) >= 0) != (normal.dot(b) >= 0))
      part.push_back((a * std::abs(normal.dot(b)) + b * std::abs(normal.dot(a))).unit());
  }
  return part;
}

// The share of all lines that are nearer to the line of `own` than to any of the others.
double share_of(Ray own, const std::array<Ray, directions.size()>& all) {
  const Ray across = own.cross(std::abs(own.x) < 0.5 ? Ray{1, 0, 0} : Ray{0, 1, 0}).unit();
  const Ray up = own.cross(across);
  // No point is more than 55° from one of the three axes, so this square holds all of them.
  std::vector<Ray> polygon;
  for (const Ray corner : {across, up, across * -1, up * -1})
    polygon.push_back((own + corner * 3).unit());
  for (const Ray other : all)
    polygon = nearer_part(nearer_part(polygon, own, other), own, other * -1);
  double half_angle = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Ray a = polygon[i];
    const Ray b = polygon[(i + 1) % polygon.size()];
    half_angle += std::atan2(std::abs(own.dot(a.cross(b))), 1 + own.dot(a) + own.dot(b) + a.dot(b));
  }
  return half_angle / std::numbers::pi;
}

using Matrix = std::array<std::array<double, 3>, 3>;

// Jacobi's method: each rotation clears one entry off the diagonal.
std::array<double, 3> eigenvalues_of(Matrix m) {
  constexpr int most_rotations = 60;
  for (int turn = 0, idle = 0; idle < 3 && turn < most_rotations; ++turn) {
    const int i = turn % 3;
    const int j = (turn + 1) % 3;
    const int k = (turn + 2) % 3;
    const double off = m[i][j];
    idle = std::abs(off) <= 1e-17 * (m[i][i] + m[j][j]) ? idle + 1 : 0;
    if (idle > 0) continue;
    const double ratio = (m[j][j] - m[i][i]) / (2 * off);
    const double tangent =
        std::copysign(1 / (std::abs(ratio) + std::sqrt(ratio * ratio + 1)), ratio);
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    const double with_i = m[k][i];
    m[i][i] -= tangent * off;
    m[j][j] += tangent * off;
    m[i][j] = m[j][i] = 0;
    m[k][i] = m[i][k] = cosine * (with_i - tangent * m[k][j]);
    m[k][j] = m[j][k] = cosine * (m[k][j] + tangent * with_i);
  }
  std::array values{std::max(m[0][0], 0.0), std::max(m[1][1], 0.0), std::max(m[2][2], 0.0)};
  std::ranges::sort(values, std::greater<>());
  return values;
}

}  // namespace

CellShape::CellShape(std::array<double, 3> lengths) : sides(lengths) {
  std::array<Ray, directions.size()> steps{};
  std::array<Ray, directions.size()> units{};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto [plane, row, col] = directions[i];
    steps[i] = {sides[0] * static_cast<double>(plane), sides[1] * static_cast<double>(row),
                sides[2] * static_cast<double>(col)};
    units[i] = steps[i].unit();
  }
  // Cauchy: a surface is four times the mean area of its shadows.
  for (std::size_t i = 0; i < steps.size(); ++i)
    surface_per_entry[i] = 4 * share_of(units[i], units) * volume() / steps[i].length();
}

std::array<double, 3> spread_of(std::int64_t cells, const SolidMoments& moments,
                                const CellShape& cell) {
  const Moments<Wide>& flat = moments.flat;
  const std::array sums{moments.p, flat.r, flat.c};
  const std::array<std::array<Wide, 3>, 3> products{
      {{moments.pp}, {moments.pr, flat.rr}, {moments.pc, flat.rc, flat.cc}}};
  const auto count = static_cast<double>(cells);
  Matrix covariance{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      covariance[i][j] = covariance[j][i] =
          scaled_covariance(cells, sums[i], sums[j], products[i][j]) / (count * count) *
          cell.sides[i] * cell.sides[j];
    }
  }
  return eigenvalues_of(covariance);
}

}  // namespace bitgrid
