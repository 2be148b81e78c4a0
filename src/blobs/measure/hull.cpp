#include "blobs/measure/hull.hpp"

#include <cmath>

#include "blobs/label/totals.hpp"

namespace bitgrid {
namespace {

// Twice the signed area of the triangle.
Wide turn(Cell a, Cell b, Cell c) {
  return Wide{b.row - a.row} * (c.col - a.col) - Wide{b.col - a.col} * (c.row - a.row);
}

Wide squared_distance(Cell a, Cell b) {
  return Wide{b.row - a.row} * (b.row - a.row) + Wide{b.col - a.col} * (b.col - a.col);
}

// Rotating calipers: the farthest pair joins some edge's end to the vertex farthest from that edge.
// Stretching the grid changes which pair wins, but not which pairs those are.
template <class Distance>
auto longest_across(std::span<const Cell> hull, Distance&& distance) {
  const auto after = [&](std::size_t i) { return i + 1 == hull.size() ? 0 : i + 1; };
  auto longest = distance(hull[0], hull[0]);
  std::size_t far = 1;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Cell a = hull[i];
    const Cell b = hull[after(i)];
    while (turn(a, b, hull[after(far)]) > turn(a, b, hull[far])) far = after(far);
    longest = std::max({longest, distance(a, hull[far]), distance(b, hull[far])});
  }
  return longest;
}

}  // namespace

// Andrew's monotone chain: down one side, and up the other.
void convex_hull(std::span<const Cell> corners, std::vector<Cell>& hull) {
  hull.clear();
  const auto extend = [&](Cell corner, std::size_t fixed) {
    while (hull.size() > fixed && turn(hull[hull.size() - 2], hull.back(), corner) <= 0) {
      hull.pop_back();
    }
    hull.push_back(corner);
  };
  for (const Cell corner : corners) extend(corner, 1);
  const std::size_t one_side = hull.size();
  for (std::size_t i = corners.size() - 1; i-- > 0;) extend(corners[i], one_side);
  hull.pop_back();
}

double hull_area(std::span<const Cell> hull) {
  Wide twice = 0;
  for (std::size_t i = 2; i < hull.size(); ++i) twice += turn(hull[0], hull[i - 1], hull[i]);
  return to_double(twice) / 2;
}

double hull_diameter(std::span<const Cell> hull) {
  return std::sqrt(
      to_double(longest_across(hull, [](Cell a, Cell b) { return squared_distance(a, b); })));
}

double hull_diameter(std::span<const Cell> hull, const Transform& world) {
  return std::sqrt(longest_across(hull, [&terms = world.coefficients](Cell a, Cell b) {
    const auto rows = static_cast<double>(b.row - a.row);
    const auto cols = static_cast<double>(b.col - a.col);
    const double x = terms[0] * cols + terms[1] * rows;
    const double y = terms[3] * cols + terms[4] * rows;
    return x * x + y * y;
  }));
}

}  // namespace bitgrid
